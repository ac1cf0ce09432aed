//! The long work that the user is waiting for.

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;

pub type Action<App> = Box<dyn FnOnce(&mut App)>;

/// Gives what is to be done with its result.
pub type Running<App> = RefCell<Pin<Box<dyn Future<Output = Action<App>>>>>;

/// Dropping it cancels it.
pub struct Work<App> {
    pub title: &'static str,
    /// From 0 to 1, and 0 for as long as that is not known.
    pub share: f32,
    /// Whether it changes the project, rather than opening or searching one.
    pub is_edit: bool,
    pub running: Rc<Running<App>>,
    /// What the user has asked for meanwhile, each with whether the next of its kind makes it needless.
    pub waiting: Vec<(bool, Action<App>)>,
}
