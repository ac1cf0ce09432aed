//! Keeps the keyboard's place in a list that is built afresh.

use crate::browser::document;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

/// The way to the focused button of a list: a position among the children at each level, innermost first.
pub(super) fn place(list: &Element) -> Option<Vec<usize>> {
    let mut node = document().active_element().filter(|active| list.contains(Some(active)))?;
    if !node.matches("button").ok()? || !list.matches("ul, ol").ok()? {
        return None;
    }
    let mut place = Vec::new();
    while node != *list {
        place.push(
            std::iter::successors(node.previous_element_sibling(), Element::previous_element_sibling).count(),
        );
        node = node.parent_element()?;
    }
    Some(place)
}

/// Focuses what is at a place now, or in the last row where the list has become too short.
pub(super) fn restore(list: &Element, place: &[usize]) {
    let child = |parent: Element, position: &usize| {
        std::iter::successors(parent.first_element_child(), Element::next_element_sibling)
            .take(position + 1)
            .last()
    };
    if let Some(node) = place.iter().rev().try_fold(list.clone(), child) {
        let _ = node.unchecked_into::<HtmlElement>().focus();
    }
}
