//! `parallax.xml`.

use super::assumed::{BOOLEANS, PLACEMENTS, word};
use super::error::ReadError;
use super::xml::Element;
use crate::xml::Writer;
use retile_model::{ParallaxLayer, ParallaxPreset, Point, Real};

pub(super) const ROOT: &str = "parallaxFile";

pub(super) fn read(root: &Element, warnings: &mut Vec<String>) -> Result<Vec<ParallaxPreset>, ReadError> {
    let mut presets = Vec::new();
    for preset in root.all(&["parallaxMap"]) {
        let layers = preset
            .all(&["parallaxLayer"])
            .map(|element| Ok((element.number::<i32>("index")?, layer(element)?)));
        let mut layers = layers.collect::<Result<Vec<_>, ReadError>>()?;
        layers.sort_by_key(|(index, _)| *index);
        warnings.extend(preset.miscount("layers", layers.len()));
        let layers = layers.into_iter().map(|(_, layer)| layer).collect();
        presets.push(ParallaxPreset { name: preset.text("name")?.to_owned(), layers });
    }
    warnings.extend(root.miscount("maps", presets.len()));
    Ok(presets)
}

fn layer(element: &Element) -> Result<ParallaxLayer, ReadError> {
    let movement = element.required_child("layerMovement")?;
    let flag = |name| element.choice("layerMovement", name, &BOOLEANS);
    let custom = |name| {
        let placement =
            element.child("layerPlacement").filter(|placement| placement.optional(name).is_some());
        placement.map_or(Ok(0), |placement| placement.number(name))
    };
    Ok(ParallaxLayer {
        map: element.text("map")?.to_owned(),
        placement: element.choice("layerPlacement", "location", &PLACEMENTS)?,
        custom: Point::new(custom("customX")?, custom("customY")?),
        speed: movement.value("speed", "a number", |text| Real::try_from(text.parse::<f32>().ok()?).ok())?,
        wrap_x: flag("wraparoundX")?,
        wrap_y: flag("wraparoundY")?,
        invert_x: flag("inverseX")?,
        invert_y: flag("inverseY")?,
    })
}

pub(super) fn write(presets: &[ParallaxPreset], version: &str) -> Writer {
    let mut xml = Writer::new(ROOT, &[("version", &version), ("maps", &presets.len())]);
    for preset in presets {
        xml.open("parallaxMap", &[("name", &preset.name), ("layers", &preset.layers.len())]);
        for (index, layer) in preset.layers.iter().enumerate() {
            xml.open("parallaxLayer", &[("index", &index), ("map", &layer.map)]);
            let location = word(&PLACEMENTS, layer.placement);
            xml.leaf(
                "layerPlacement",
                &[("location", &location), ("customX", &layer.custom.x), ("customY", &layer.custom.y)],
            );
            xml.leaf(
                "layerMovement",
                &[
                    // With a decimal point, as Java prints a float.
                    ("speed", &format!("{:?}", layer.speed.0)),
                    ("wraparoundX", &layer.wrap_x),
                    ("wraparoundY", &layer.wrap_y),
                    ("inverseX", &layer.invert_x),
                    ("inverseY", &layer.invert_y),
                ],
            );
            xml.close();
        }
        xml.close();
    }
    xml
}
