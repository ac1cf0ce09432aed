//! Places the start, the doors, the coins and the people.

use crate::draw::TILE;
use crate::tilesets::Stamps;
use retile_editor::{Editor, Refusal};
use retile_model::{
    Exit, MapId, MapLink, Object, ObjectId, Orientation, Point, Position, Property, Shape, Value,
};

/// One cell large. The editor gives it its id.
pub fn object(name: &str, shape: Shape, (x, y): (i32, i32)) -> Object {
    let mut object =
        Object::new(ObjectId::new(0), shape, Position::new(f64::from(x * TILE), f64::from(y * TILE)));
    (object.name, object.size) = (name.to_owned(), Position::new(f64::from(TILE), f64::from(TILE)));
    object
}

fn door(name: &str, at: (i32, i32), to: MapId, cell: Point) -> Object {
    let mut door = object(name, Shape::Rectangle, at);
    door.exits.push(Exit::new(MapLink::Map(to), cell));
    door
}

pub fn add(
    editor: &mut Editor,
    stamps: &Stamps,
    [valley, cottage]: [MapId; 2],
    [villagers, residents]: [Vec<Object>; 2],
) -> Result<(), Refusal> {
    let tile = stamps["Coin"].cells[0].tile.ok_or("the coin has no tile")?;
    let coin = |(x, y): (i32, i32)| {
        // A tile object stands on its bottom left corner.
        let mut coin =
            object("", Shape::Tile { tile, shape: 0, orientation: Orientation::default() }, (x, y + 1));
        coin.class = "Coin".to_owned();
        coin.properties.push(Property::new("worth", Value::Integer(5)));
        coin
    };
    let outside = [
        coin((1, 10)),
        coin((2, 10)),
        coin((30, 11)),
        door("Cottage door", (16, 8), cottage, Point::new(6, 8)),
    ];
    let inside = [coin((3, 3)), door("Way out", (6, 9), valley, Point::new(16, 9))];
    editor.add_objects("Add objects", (valley, None), [outside.into(), villagers].concat())?;
    editor.add_objects("Add objects", (cottage, None), [inside.into(), residents].concat())?;
    editor.set_start(valley, Some(Point::new(16, 11)))
}
