//! Everything that a document can use and a format may lack.

macro_rules! features {
    ($($name:ident: $unit:literal, $loss:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Feature {
            $($name),*
        }

        impl Feature {
            /// The unit that the feature is counted in, and what a report says where it is lost.
            pub(super) fn words(self) -> (&'static str, &'static str) {
                match self {
                    $(Self::$name => ($unit, $loss)),*
                }
            }
        }
    };
}

features! {
    TilesetNote: "tileset", "a tileset's note and update address are not kept";
    TilesetProperties: "value", "tileset properties are not kept";
    TilePlacement: "tileset", "a tileset's offset, alignment and scaling are not kept";
    Terrains: "terrain set", "terrains are not kept";
    TerrainTypes: "tileset", "RPG Maker 2000's terrain settings for vehicles, damage and bushes are not kept";
    Animations: "tile", "animations are not kept, so the first frame stands for each";
    Autotiles: "tile", "autotiles become plain tiles, one for each shape";
    OwnArt: "tile", "an animated tile's own art is not kept";
    TileNames: "tile", "tile names are not kept";
    KeysAndBehaviours: "tile", "keys and behaviours are not kept";
    M3Attributes: "tile", "M3's flags, vehicles, damage and battle fields are not kept";
    MakerFlags: "tile", "RPG Maker's flags are not kept";
    Priorities: "tile", "the priorities of tiles are not kept";
    TileCollision: "tile", "a tile's own collision zone is not kept";
    CollisionShapes: "tile", "collision shapes are not kept";
    Probabilities: "tile", "the probabilities of tiles are not kept";
    TileProperties: "tile", "tile properties are not kept";
    Classes: "name", "the classes of maps, layers, tilesets and tiles are not kept";
    Remainders: "place", "what only Tiled reads, such as transformations and unknown fields, is not kept";

    Maps: "map", "this format holds no maps, so only their tiles are written";
    Projections: "map", "isometric, staggered and hexagonal maps become orthogonal";
    ObliqueMaps: "map", "oblique maps lose their skew, and become orthogonal";
    RenderOrder: "map", "the order in which cells are drawn is not kept";
    InfiniteMaps: "map", "an infinite map's coordinates are not kept";
    Loops: "map", "looping at the edges is not kept";
    Background: "map", "the background colour is not kept";
    MapNumbers: "map", "the map number is not kept";
    MapTree: "map", "the map tree is not kept";
    Start: "map", "the place where the game starts is not kept";
    WorldPlaces: "map", "places in a world are not kept";
    Neighbours: "link", "links between the edges of maps are not kept";
    MapProperties: "value", "map and layer properties are not kept";
    CellCollision: "cell", "collision zones are not kept";
    Codes: "cell", "codes are not kept";
    TileTypes: "cell", "RPG Toolkit's tile types are not kept";
    Regions: "cell", "regions are not kept";

    Locks: "layer", "a layer's lock is not kept";
    Groups: "group", "groups of layers are not kept";
    ImageLayers: "layer", "image layers are not kept";
    LayerOffsets: "layer", "the offsets of layers are not kept";
    LayerTints: "layer", "the tints of layers are not kept";
    AddedLight: "layer", "the blend mode Add is not kept, so such layers cover what is under them";
    BlendModes: "layer", "blend modes are not kept, so such layers cover what is under them";
    ParallaxFactors: "layer", "parallax factors are not kept";
    Objects: "object", "objects, such as vectors, programs, sprites and events, are not kept";
    EventPages: "event page", "events' pages, with their conditions and scripts, are not converted";
    Speech: "object", "what objects say is not kept";
    ObjectScripts: "object", "objects' scripts are not converted, except for what they say and their doors";
    Exits: "door", "doors between maps are not kept";

    Characters: "character", "characters are not kept as such; export them as walking sheets or animations";
    ObjectTypes: "type", "object types and enums are not kept";
    Structures: "structure", "structures are not kept";
    CodeGroups: "group", "code groups are not kept";
    ParallaxPresets: "preset", "parallax presets are not kept";
    KeptFiles: "file", "the other files of a TaT project are not kept";
    Credits: "field", "the project's author and description are not kept";
}
