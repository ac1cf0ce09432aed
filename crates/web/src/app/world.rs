//! The state of the world view.

use retile_model::world::World;

#[derive(Default)]
pub struct State {
    /// With the revision of the project that it was laid out for.
    pub world: Option<(u32, World)>,
    /// A position among its places.
    pub hover: Option<usize>,
}
