//! Why a walker cannot step or park somewhere.

/// An obstacle prints as the end of a sentence. `tile` is a tile as users know it, such as `forest 12`.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Obstacle {
    #[error("the map ends here")]
    MapEdge,
    #[error("there is no tile to stand on")]
    NoFloor,
    #[error("{thing} blocks {what}")]
    Barrier { thing: String, what: String },
    #[error("tile {tile} is not walkable")]
    NotWalkable { tile: String },
    #[error("{vehicle} cannot drive on tile {tile}")]
    NotDrivable { tile: String, vehicle: &'static str },
    #[error("tile {tile} allows no parking")]
    NoParking { tile: String },
    #[error("tile {tile} has the behaviour NoGo")]
    NoGo { tile: String },
    #[error("a collision zone on “{layer}” covers the {part}")]
    Zone { layer: String, part: String },
    #[error("a collision shape of tile {tile} is in the way")]
    Shape { tile: String },
    #[error("tile {tile} is a one-way platform, which holds from above")]
    OneWay { tile: String },
    #[error("the tile's type is {0}")]
    TileType(&'static str),
    #[error("the event “{0}” stands there")]
    Event(String),
    #[error("a solid vector covers the cell")]
    InsideVector,
    #[error("a solid vector is in the way")]
    AcrossVector,
    #[error("neither way round the corner is open: {0}")]
    Corner(Box<Obstacle>),
}
