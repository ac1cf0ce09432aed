//! What an object says, as its properties `says`, `says_2` and so on: one for each message.

use super::attributes::Unclaimed;
use retile_model::script::{Action, Message, Script};
use retile_model::{Property, Value};

fn field(number: usize, ending: &str) -> String {
    if number == 1 { format!("says{ending}") } else { format!("says_{number}{ending}") }
}

/// Only the messages that are in no branch are written.
pub(super) fn properties(script: &Script) -> Vec<Property> {
    let messages = script.iter().filter_map(|command| match &command.action {
        Action::Say(message) => Some(message),
        _ => None,
    });
    let mut properties = Vec::new();
    for (message, number) in messages.zip(1..) {
        properties.push(Property::new(field(number, ""), Value::Text(message.lines.join("\n"))));
        if !message.speaker.is_empty() {
            properties.push(Property::new(field(number, "_speaker"), Value::Text(message.speaker.clone())));
        }
    }
    properties
}

pub(super) fn take(fields: &mut Unclaimed) -> Script {
    let message = |number| {
        let lines = fields.text(&field(number, ""))?.split('\n').map(str::to_owned).collect();
        let speaker = fields.filled_text(&field(number, "_speaker")).unwrap_or_default();
        Some(Action::Say(Box::new(Message { lines, speaker, ..Message::default() })))
    };
    (1..).map_while(message).collect()
}
