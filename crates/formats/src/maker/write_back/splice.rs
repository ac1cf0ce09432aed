//! Changes JSON in place, so that all else keeps its spelling, its order and its line ends.

use retile_model::OrderBy;
use serde_json::value::RawValue;
use serde_json::{Result, Value};
use std::collections::HashMap;

/// Changes `text`, which parses as `old`, as little as possible so that it parses as `new`.
pub(super) fn splice(text: &str, old: &Value, new: &Value) -> Result<String> {
    let (mut parts, added): (Vec<(&RawValue, &Value, &Value)>, Vec<String>) = match (old, new) {
        _ if old == new => return Ok(text.to_owned()),
        (Value::Array(old), Value::Array(new)) if new.len() >= old.len() => {
            let spans = serde_json::from_str::<Vec<&RawValue>>(text)?.into_iter();
            (
                spans.zip(old).zip(new).map(|((span, old), new)| (span, old, new)).collect(),
                new[old.len()..].iter().map(Value::to_string).collect(),
            )
        }
        (Value::Object(before), Value::Object(after)) if before.keys().all(|key| after.contains_key(key)) => {
            let spans = serde_json::from_str::<HashMap<String, &RawValue>>(text)?.into_iter();
            let added = after.iter().filter(|(key, _)| !before.contains_key(*key));
            (
                spans.map(|(key, span)| (span, &old[&key], &new[&key])).collect(),
                added.map(|(key, value)| format!("{}:{value}", Value::from(key.as_str()))).collect(),
            )
        }
        _ => return Ok(new.to_string()),
    };
    let start = |span: &RawValue| span.get().as_ptr().addr() - text.as_ptr().addr();
    parts.order_by(|(span, ..)| start(span));
    let (mut changed, mut done) = (String::new(), text.find(['[', '{']).map_or(0, |bracket| bracket + 1));
    changed += &text[..done];
    for &(span, old, new) in &parts {
        changed += &text[done..start(span)];
        changed += &splice(span.get(), old, new)?;
        done = start(span) + span.get().len();
    }
    let comma = if parts.is_empty() || added.is_empty() { "" } else { "," };
    Ok([&changed, comma, &added.join(","), &text[done..]].concat())
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn only_what_differs_is_spelled_anew() {
        let text = "{\r\n\"z\": 1.50, \"list\":[ 1 ,2\r\n],\"empty\":[],\"a\":\"\\u00e9\"}\r\n";
        let new = json!({"z": 1.5, "list": [1, 3, 4], "empty": [null], "a": "é", "b": true});
        let spliced = splice(text, &serde_json::from_str(text).unwrap(), &new).unwrap();
        assert_eq!(
            spliced,
            "{\r\n\"z\": 1.50, \"list\":[ 1 ,3,4\r\n],\"empty\":[null],\"a\":\"\\u00e9\",\"b\":true}\r\n"
        );
    }
}
