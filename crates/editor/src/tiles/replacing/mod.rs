//! Replace image: a dropped picture takes the place of an open image, or of a tileset's download.

mod earlier;
mod effect;
mod growth;
mod layout;
mod likeness;
mod matching;
mod new_version;
mod preview;
mod recolouring;
mod retouch;
mod target;
mod visible;

pub use effect::Effect;
pub use preview::Previews;
pub use target::Target;

use super::download::Download;
use crate::{Editor, Refusal};
use layout::{EarlierArt, SheetLayout};
use retile_formats::{Diagnostic, DroppedPicture, Opened};
use retile_model::{Document, Image, ImageId, Rect, Size, pace};

/// The most things that one picture is tried on.
const MOST_CHOICES: usize = 4;

/// A dropped picture, and what it may replace.
#[derive(Clone, Debug)]
pub struct Replacement {
    pub picture: DroppedPicture,
    /// The likeliest first.
    pub choices: Vec<Choice>,
    pub chosen: usize,
}

/// One thing that a picture may replace, and what would come of that.
#[derive(Clone, Debug)]
pub struct Choice {
    pub target: Target,
    pub effect: Effect,
    /// The places in the picture of the tiles that would change.
    changes: Vec<Rect>,
}

impl Choice {
    /// Tries the replacement on a copy. A picture that cannot replace anything opens as a tileset of its own.
    async fn tried(before: &Document, target: Target, picture: &DroppedPicture) -> Option<Self> {
        let mut after = before.clone();
        let effect = target.replace(&mut after, picture).await.ok()?.with_changes(before, &after).await;
        let changes = match effect.is_nothing() {
            true => Vec::new(),
            false => preview::changed_places(&target, before, &after).await,
        };
        Some(Self { target, effect, changes })
    }

    /// The target that takes the picture as it is. The user may have swapped tiles or undone a redraw on purpose.
    fn literal_target(&self) -> Option<Target> {
        let Target::Sheet(layout) = &self.target else { return None };
        (layout.order.is_some() || self.effect.redrawn > 0)
            .then(|| Target::Sheet(SheetLayout::new(layout.download.clone(), EarlierArt::Ignored)))
    }

    /// The old picture and the dropped one, each of which fits in `room`.
    pub fn previews(&self, before: &Document, picture: &DroppedPicture, room: Size) -> Previews {
        preview::previews([&*self.target.picture(before), picture.bitmap()], &self.changes, room)
    }
}

/// The pictures of a drop that are named like something in `before`. `downloads` are the remembered ones.
pub async fn replacements(before: &Document, opened: &Opened, downloads: &[Download]) -> Vec<Replacement> {
    let mut found: Vec<Replacement> = Vec::new();
    let pictures = opened.pictures(before);
    let count = pictures.len();
    for (done, picture) in pictures.into_iter().enumerate() {
        pace::pause(done, count).await;
        let mut targets = likeness::ranked(before, &picture, downloads).await;
        targets.retain(|target| found.iter().all(|other| !other.choices[0].target.is_same_as(target)));
        let mut choices = Vec::new();
        for target in targets.into_iter().take(MOST_CHOICES) {
            choices.extend(Choice::tried(before, target, &picture).await);
        }
        if let Some(target) = choices.first().and_then(Choice::literal_target) {
            let literal = Choice::tried(before, target, &picture).await;
            let is_new = |literal: &Choice| choices.iter().all(|other| other.effect != literal.effect);
            choices.extend(literal.filter(is_new));
        }
        // A picture that another dropped file needs is worth a question only if it differs.
        if choices.first().is_some_and(|first| picture.is_sheet || !first.effect.is_nothing()) {
            found.push(Replacement { picture, choices, chosen: 0 });
        }
    }
    found
}

/// Gives an image the pixels that its own file now has.
pub fn repaint(document: &mut Document, id: ImageId, image: Image) -> Result<(), Diagnostic> {
    let picture = DroppedPicture::version_of(id, image);
    let replaced = pace::finish(Target::Image(id).replace(document, &picture));
    replaced.map(drop).map_err(|refusal| Diagnostic::error(&picture.image.path, refusal))
}

impl Editor {
    /// Makes the chosen replacements and adds the rest of the drop, as one step. Returns that rest.
    pub async fn replace_images(
        &mut self,
        mut opened: Opened,
        replacements: &[Replacement],
    ) -> Result<Opened, Refusal> {
        replacements.iter().for_each(|replacement| opened.leave_out(&replacement.picture));
        // The ids of what was left out are free again, so that a picture which changes nothing leaves no step.
        let next_id = std::mem::replace(&mut opened.document.next_id, self.document().next_id);
        if opened.document != *self.document() {
            opened.document.next_id = next_id;
        }
        for Replacement { picture, choices, chosen } in replacements {
            choices[*chosen].target.replace(&mut opened.document, picture).await?;
        }
        self.commit("Replace image", opened.document.clone()).map(|()| opened)
    }
}
