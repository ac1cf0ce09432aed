//! Decodes the pictures of what is on the stage a little in each frame. Drawing them would do it all at once.

use super::App;
use crate::browser::now;
use retile_formats::missing;

/// The milliseconds of a frame that may go to decoding.
const BUDGET: f64 = 20.0;

impl App {
    /// Tells of the pictures that decoding has found damaged. Returns whether there were new ones.
    pub fn tell_of_damage(&mut self) -> bool {
        let mut found = Vec::from_iter(missing::damaged(self.editor.document()));
        found.retain(|it| self.messages.damaged.insert(it.file.clone()));
        let is_news = !found.is_empty();
        if is_news {
            self.tell(found);
        }
        is_news
    }

    /// Returns whether the current tab can be drawn.
    pub fn decode_ahead(&mut self) -> bool {
        let wanted = self.view.current.filter(|_| !self.shows_world).map(|tab| (tab, self.revisions.tiles));
        let Some((tab, _)) = wanted.filter(|_| wanted != self.decoded) else { return true };
        let end = now() + BUDGET;
        while tab.decode_one(self.document()) {
            if now() > end {
                return false;
            }
        }
        self.decoded = wanted;
        true
    }
}
