//! Scripts, and a game's story.
//!
//! The names and the order of the fields below are those in users' files. A variant may be added, but one that gains or
//! loses a field needs a new name, and the old one has to be read still.

use super::form::{Form, is_default};
use super::tokens::{Flat, Sink, Source, Token, Tokens};
use super::values::SourceFormat;
use retile_model::script::*;
use retile_model::{
    self as model, Actor, Blend, CommonEvent, Figure, Item, Look, MapLink, Point, Size, Trigger,
};
use retile_model::{Fact, ImageId, MapId, TileId, limits};
use serde::{Deserialize, Serialize};
use serde_with::apply;
use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU32;

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Serialize, Deserialize)]
pub(crate) struct Story {
    folder: String,
    format: SourceFormat,
    title: String,
    code_page: String,
    switches: Flat<BTreeMap<u32, String>>,
    variables: Flat<BTreeMap<u32, String>>,
    troops: Flat<BTreeMap<u32, String>>,
    items: Flat<BTreeMap<ItemId, Item>>,
    actors: Flat<BTreeMap<u32, Actor>>,
    common_events: Flat<BTreeMap<u32, CommonEvent>>,
    party: Vec<u32>,
    starts_hidden: bool,
    currency: String,
    window: Option<NonZeroU32>,
    music: Flat<BTreeMap<u32, Vec<Sound>>>,
    pictures: Flat<BTreeSet<ImageId>>,
    moment: Flat<BTreeMap<Fact, i64>>,
}
convert!(Story {
    folder,
    format,
    title,
    code_page,
    switches,
    variables,
    troops,
    items,
    actors,
    common_events,
    party,
    starts_hidden,
    currency,
    window,
    music,
    pictures,
    moment
});

macro_rules! ids {
    ($($id:ident),*) => {
        tokens_by! {$(
            for $id: |id, sink| sink.push(Token::Number(id.get().into())),
            |source| NonZeroU32::new(u32::read(source)?).map($id);
        )*}
    };
}

ids!(ImageId, MapId, TileId);
tokens!(Point { x, y } if |at| limits::check_place(*at).is_ok());
tokens!(Size { width, height } if |frames| limits::check_tile(*frames).is_ok());
tokens!(MapLink = Map(id) | File { path, number });
tokens!(Figure = Tile { tile, shape } | Frame { image, frames, frame });
tokens! {
    Blend = Normal | Add | Subtract | Multiply | Screen | Overlay | Darken | Lighten | ColourDodge | ColourBurn
        | HardLight | SoftLight | Difference | Exclusion
}
tokens!(Look { figure, lift, depth, bush_depth, opacity, hue, blend });

tokens!(Fact = Switch(number) | Variable(number) | Item(item) | Member(actor) | Gold);
tokens!(Item { name, description, price });
tokens!(Actor { name, look, face });
tokens!(CommonEvent { name, trigger, switch, script });
tokens!(Trigger = ActionKey | PlayerTouch | EventTouch | Autorun | Parallel);

tokens!(Command { line, action });
tokens! {
    Action = Say(message) | Choose { choices, cancel } | AskNumber { variable, digits } | AskItem { variable }
        | AskName { actor } | AskKey { variable, codes, waits } | If { condition, then, otherwise } | Loop(body)
        | Break | Label(name) | Jump(name) | End | Call(callee) | Comment(text) | SetSwitches { switches, to }
        | SetVariables { variables, operation, operand } | SetSelfSwitch { letter, on } | Gold(amount)
        | Give { item, amount } | GiveByVariable { variable, amount } | Party { actor, joins }
        | RenameActor { actor, name } | DressActor { actor, look } | SetFace(face) | ShowPlayer(is_shown)
        | Transfer { to, facing } | RememberPlace(variables) | Place { who, cell, facing } | Swap(one, other)
        | Move { who, route, waits } | AwaitMoves | HaltMoves | Wait { milliseconds } | Erase
        | Battle { troop, won, escaped, lost } | Shop { wares, buys_back, traded, left }
        | Inn { price, stayed, left } | GameOver | ReturnToTitle | Play(sound) | Silence(kind) | Effect(effect)
        | Code { language, text } | Other { name, raw }
}
tokens!(Message { lines, speaker, face, scrolls, window });
tokens!(MessageWindow { background, position });
tokens!(WindowBackground = Framed | Dim | Clear);
tokens!(WindowPosition = Top | Middle | Bottom);
tokens!(Choice { text, branch });
tokens!(Cancel = Refused | Takes(position) | Branch(script));
tokens!(Callee = Common(number) | Page { event, page } | PageByVariables(variables));
tokens!(Destination = Cell(map, cell) | Variables(variables));
tokens!(Ware { item, price });
tokens!(Sound { kind, name, volume, pitch });
tokens!(SoundKind = Music | Ambience | Jingle | Effect);
tokens!(Language = Ruby | JavaScript | Plugin | RpgCode);

tokens!(Who = Player | This | Event(id) | Vehicle(number));
tokens!(ItemKind = Item | Weapon | Armour);
tokens!(ItemId { kind, number });
tokens!(Slots = Range(first, last) | ByVariable(variable));
tokens!(Switching = On | Off | Toggle);
tokens!(Operation = Set | Add | Subtract | Multiply | Divide | Remainder);
tokens! {
    Operand = Number(number) | Variable(variable) | ByVariable(variable) | Random(least, most) | ItemCount(item)
        | Gold | PartySize | Member(position) | MapNumber | X(who) | Y(who) | Direction(who) | Steps | Code(text)
        | Other(words)
}
tokens!(Amount { count, lost });
tokens!(Comparison = Equal | AtLeast | AtMost | Over | Under | Unequal);
tokens! {
    Condition = Switch { switch, on } | SelfSwitch { letter, on } | Variable { variable, comparison, to }
        | Gold { comparison, amount } | Item { item, held } | InParty(actor) | ActorNamed { actor, name }
        | Faces { who, facing } | StartedByKey | Code(text) | Other { words, holds }
}

tokens!(Facing = Down | Left | Right | Up);
tokens! {
    Movement { wander, speed, frequency, facing, animates_walking, animates_standing, keeps_facing }
    if |movement| (1..=6).contains(&movement.speed)
}
tokens!(Wander = Stays | Random | Approaches | Flees | Paces(way) | Route(route));
tokens!(Route { steps, repeats, skips_blocked });
tokens! {
    Step = Walk(heading) | Jump(by) | Turn(turn) | Wait { milliseconds } | SetSwitch { switch, on } | Speed(speed)
        | Frequency(frequency) | SpeedBy(change) | FrequencyBy(change) | AnimateWalking(on) | AnimateStanding(on)
        | KeepFacing(on) | Through(on) | Hidden(on) | OnTop(on) | Dress(look) | Opacity(opacity) | Play(sound)
        | Code(text) | Other(name)
}
tokens! {
    Heading = Straight(way) | Diagonal(across, down) | Random | TowardsPlayer | AwayFromPlayer | Forwards | Backwards
}
tokens!(Turn = To(way) | Right | Left | Around | RightOrLeft | Random | TowardsPlayer | AwayFromPlayer);

tokens! {
    Effect = FadeOut | FadeIn | Tint { tone, time, waits } | Flash { colour, time, waits }
        | Shake { power, speed, time, waits } | Weather { kind, power, time } | Scroll { towards, cells, speed }
        | Animation { who, number, waits } | Balloon { who, number, waits } | ShowPicture { number, name, pose }
        | MovePicture { number, pose, time, waits } | ErasePicture { number } | ChangeActor { actor, change }
        | Open(feature) | Allow(feature, on) | ShowFollowers(on) | GatherFollowers | StartTimer { seconds }
        | StopTimer | Movie(name)
}
tokens!(PicturePose { at, centred, scale, opacity });
tokens!(ActorChange = Recover | Stat(stat, amount) | State { number, added } | Skill { number, learnt });
tokens!(Stat = Health | Magic | Experience | Level);
tokens!(Feature = Menu | Saving | Encounters | Formation);
