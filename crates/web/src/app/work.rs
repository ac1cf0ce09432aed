//! The long work that the user is waiting for.

use super::App;
use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;

pub type Action = Box<dyn FnOnce(&mut App)>;

/// Gives what is to be done with its result.
pub type Running = RefCell<Pin<Box<dyn Future<Output = Action>>>>;

/// Dropping it cancels it.
pub struct Work {
    pub title: &'static str,
    /// From 0 to 1, and 0 for as long as that is not known.
    pub share: f32,
    pub running: Rc<Running>,
    /// What the user has asked for meanwhile, each with whether the next of its kind makes it needless.
    pub waiting: Vec<(bool, Action)>,
}
