//! The stock art of 2000 and 2003. Each edition has its own names for the same pictures, and a game uses those of the
//! edition that it was made with.

use super::art::art_folder;
use super::sources;
use crate::diagnostic::{Diagnostic, name_list};
use crate::paths;
use crate::reading::Reading;
use retile_model::{Image, ImageId};
use std::collections::BTreeSet;
use std::sync::Arc;

/// A line has one picture's names in the Japanese, English, Korean and Chinese editions and in the common translations,
/// as the EasyRPG project has recorded them. `#` stands for a picture's number in its series.
const NAMES: [(&str, &[&str]); 3] = [
    (
        "chipset",
        &[
            "基本|world|basis|main|basic|기본",
            "外観|exterior|outline|town|village|appearance|외견|外部",
            "内装|interior|inner|building|internal2|내부|內部",
            "ダンジョン|dungeon|internal1|donjohn|던젼|迷宮",
            "船|ship|boat|배",
        ],
    ),
    (
        "charset",
        &[
            "主人公#|actor#|chara#|hero#|protagonist#|주인공#|主角#",
            "一般2|people2|people7|char2|general2|일반2",
            "一般#|people#|char#|general#|일반#",
            "モンスター#|monster#|monsters#|몬스터#|怪物#",
            "オブジェクト#|object#|objects#|오브젝트#|物件#",
            "乗り物|vehicles|vehicle|탈것|交通工具",
            "動物|animal|animals|동물",
        ],
    ),
    (
        "panorama",
        &[
            // Two translations call the sunset “dawn”, so that name is tried last.
            "夜明け#|evening#|새벽#|黎明#|dawn#",
            "夕焼け#|sunset#|dusk#|eveningglow#|석양#|夕陽#|dawn#",
            "夜空#|night sky#|night#|nightempty#|밤하늘#",
            "空#|sky#|morning#|empty#|하늘#|天空#",
            "惑星#|planet#|planetary#|혹성#",
            "宇宙|cosmos1|galaxy|space|우주",
            "異空間|dimension rift|weird|strange|strangespacial|이공간|異次元空間",
        ],
    ),
];

/// Only the translations whose “dawn” is the sunset have chipsets of these names.
const SUNSET_AS_DAWN: [&str; 6] = ["basis", "inner", "outline", "internal1", "internal2", "village"];

/// The other names of the picture that a reference such as `ChipSet/Basis.png` means.
pub(super) fn other_names(reference: &str, dawn_is_sunset: bool) -> Vec<String> {
    let Some((_, lines)) = NAMES.iter().find(|(folder, _)| art_folder(reference).as_deref() == Some(folder))
    else {
        return Vec::new();
    };
    let name = paths::key(paths::stem(reference));
    let number =
        name.get(name.len().saturating_sub(1)..).filter(|last| ("1"..="5").contains(last)).unwrap_or("#");
    let lines = lines.iter().map(|line| line.replace('#', number));
    let mut fitting = lines.filter(|line| line.split('|').any(|other| other == name));
    let line = fitting.nth(usize::from(dawn_is_sunset && name.starts_with("dawn"))).unwrap_or_default();
    line.split('|').filter(|other| !other.is_empty() && *other != name).map(str::to_owned).collect()
}

/// Finds stock pictures under their other names.
pub(super) struct Stock {
    /// A game's own pictures may happen to have such names, so its folder is not searched.
    games: BTreeSet<String>,
    dawn_is_sunset: bool,
    matched: Vec<String>,
}

impl Stock {
    pub fn new(reading: &Reading) -> Self {
        let all = reading.files.iter().map(|file| &file.path).chain(reading.document.sources.keys());
        let data = all.filter(|path| ["ldb", "lmu"].contains(&&*paths::extension(path)));
        let games = data.map(|path| paths::key(paths::folder(path))).collect();
        Self { games, dawn_is_sunset: false, matched: Vec::new() }
    }

    /// Learns the game's edition from a name that it uses.
    pub fn notice(&mut self, reference: &str) {
        self.dawn_is_sunset |= SUNSET_AS_DAWN.contains(&&*paths::key(paths::stem(reference)));
    }

    /// The reference under which the picture is dropped or open, in another edition's name.
    pub fn find(&self, reading: &Reading, reference: &str) -> Option<String> {
        let folder = paths::folder(reference);
        let is_stock = |path: &str| match art_folder(path) {
            Some(own) => {
                own.eq_ignore_ascii_case(folder)
                    && !self.games.contains(&paths::key(paths::folder(paths::folder(path))))
            }
            None => paths::folder(path).is_empty(),
        };
        let others = other_names(reference, self.dawn_is_sunset).into_iter();
        others.map(|name| format!("{folder}/{name}.png")).find(|other| {
            let dropped = reading.find(other, "").map(|index| reading.files[index].path.as_str());
            let earlier = || Some(reading.document.image(reading.earlier_image(other, "")?)?.path.as_str());
            dropped.or_else(earlier).is_some_and(is_stock)
        })
    }

    /// The picture under the game's name for it, which is also the name that an edit of it has to be written to.
    pub fn image(&mut self, reading: &mut Reading, reference: &str) -> Option<Image> {
        let (other, first_new) = (self.find(reading, reference)?, reading.document.next_id);
        let id = match reading.find(&other, "") {
            Some(index) => reading.decode(index)?,
            None => reading.earlier_image(&other, "")?,
        };
        let Image { path, pixels } = reading.document.image(id)?.clone();
        if id.0 >= first_new {
            Arc::make_mut(&mut reading.document.images).remove(&id);
        }
        let name = paths::stem(reference);
        self.matched.push(format!("{} for {name}", paths::stem(&path)));
        let folder = &path[..path.len() - paths::file_name(&path).len()];
        Some(Image { path: format!("{folder}{name}.{}", paths::extension(&path)), pixels })
    }

    pub fn report(&self, reading: &mut Reading, path: &str) {
        if !self.matched.is_empty() {
            let message =
                format!("took stock art under another edition's names: {}.", name_list(&self.matched));
            reading.diagnostics.push(Diagnostic::note(path, message));
        }
    }
}

/// Fills in the placeholders of an earlier drop from this one's stock art of another edition.
pub(super) fn fill_in(reading: &mut Reading) {
    let images = reading.document.images.clone();
    let earlier = || images.iter().filter(|(id, _)| id.0 < reading.first_id);
    let awaited: Vec<(ImageId, &str)> = earlier()
        .filter(|(_, image)| image.is_missing())
        .map(|(&id, image)| (id, image.path.as_str()))
        .collect();
    if awaited.is_empty() || !sources::has_game(&reading.document) {
        return;
    }
    let mut stock = Stock::new(reading);
    earlier().for_each(|(_, image)| stock.notice(&image.path));
    for (id, reference) in awaited {
        if let Some(image) = stock.image(reading, reference) {
            reading.document.set_image(id, image);
            reading.filled_in.insert(id);
        }
    }
    let name = reading.document.name.clone();
    stock.report(reading, &name);
}

#[test]
fn a_name_finds_its_own_picture_in_every_edition() {
    let has =
        |reference, dawn_is_sunset, name: &str| other_names(reference, dawn_is_sunset).contains(&name.into());
    assert!(has("CharSet/Chara3.png", false, "主人公3") && !has("CharSet/Chara3.png", false, "actor1"));
    assert!(has("Panorama/宇宙.png", false, "cosmos1") && has("Panorama/Cosmos1.png", false, "galaxy"));
    assert!(has("Panorama/Dawn2.png", false, "夜明け2") && !has("Panorama/Dawn2.png", false, "夕焼け2"));
    assert!(has("Panorama/Dawn2.png", true, "夕焼け2") && !has("Panorama/Dawn2.png", true, "夜明け2"));
    assert!(other_names("CharSet/World.png", false).is_empty());
}
