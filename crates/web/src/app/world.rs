//! The state of the world view.

use retile_model::world::World;
use std::cell::OnceCell;
use std::rc::Rc;

#[derive(Default)]
pub struct State {
    /// The one that is shown, which is older than the project while the next is being laid out.
    pub world: Option<World>,
    pub next: Rc<OnceCell<World>>,
    /// That of the project which was last asked to be laid out.
    pub revision: Option<u32>,
    /// A position among its places.
    pub hover: Option<usize>,
}
