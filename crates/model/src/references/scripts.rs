//! The places that scripts name.

use crate::script::{Action, Destination, Operand, Script};
use crate::{Document, Layer, Map, MapId, MapLink, Object, Point};
use std::sync::Arc;

impl Object {
    /// Its own script, and then those of its event's pages.
    pub fn scripts(&self) -> impl Iterator<Item = &Script> {
        let pages = self.event.iter().flat_map(|event| &event.pages);
        [&self.script].into_iter().chain(pages.map(|page| &page.script))
    }

    pub fn scripts_mut(&mut self) -> impl Iterator<Item = &mut Script> {
        let pages = self.event.iter_mut().flat_map(|event| &mut Arc::make_mut(event).pages);
        [&mut self.script].into_iter().chain(pages.map(|page| &mut page.script))
    }
}

impl Script {
    /// The fixed places that its transfers lead to.
    pub fn destinations(&self) -> impl Iterator<Item = (&MapLink, Point)> {
        self.all().filter_map(|command| match &command.action {
            Action::Transfer { to: Destination::Cell(map, cell), .. } => Some((map, *cell)),
            _ => None,
        })
    }

    /// Passes the fixed places of its transfers through `change`. It stays shared if none changes.
    pub fn move_destinations(&mut self, change: &mut dyn FnMut(&mut MapLink, &mut Point)) {
        let is_changed = |(map, cell): (&MapLink, Point)| {
            let mut new = (map.clone(), cell);
            change(&mut new.0, &mut new.1);
            (&new.0, new.1) != (map, cell)
        };
        if self.destinations().any(is_changed) {
            self.edit_all(&mut |action| {
                if let Action::Transfer { to: Destination::Cell(map, cell), .. } = action {
                    change(map, cell);
                }
            });
        }
    }

    /// Moves the cells at which it places events on one map. A transfer decides the map until the end of its branch.
    fn shift_placings(&mut self, mut is_here: bool, names_it: &dyn Fn(&MapLink) -> bool, offset: Point) {
        for command in self.commands_mut() {
            match &mut command.action {
                Action::Transfer { to, .. } => {
                    is_here = matches!(to, Destination::Cell(map, _) if names_it(map));
                }
                Action::Place { cell: [Operand::Number(x), Operand::Number(y)], .. } if is_here => {
                    (*x, *y) = (x.saturating_add(offset.x.into()), y.saturating_add(offset.y.into()));
                }
                other => {
                    other
                        .branches_mut()
                        .into_iter()
                        .for_each(|it| it.shift_placings(is_here, names_it, offset));
                }
            }
        }
    }
}

impl Document {
    /// Keeps the cells at which events' scripts place people on a map, after its cells have moved by `offset`.
    pub fn shift_placings(&mut self, id: MapId, offset: Point) {
        let before = self.clone();
        let names_it = before.names_map(id);
        let is_affected = |map: MapId, script: &Script| {
            script.all().any(|command| matches!(command.action, Action::Place { .. }))
                && (map == id || script.destinations().any(|(map, _)| names_it(map)))
        };
        let has_any = |map: &Map| map.objects().flat_map(Object::scripts).any(|it| is_affected(map.id, it));
        for map in self.maps.iter_mut().filter(|map| offset != Point::default() && has_any(map)) {
            let own = map.id;
            let objects = Arc::make_mut(map).leaves_mut().filter_map(Layer::objects_mut).flatten();
            for script in objects.flat_map(Object::scripts_mut).filter(|it| is_affected(own, it)) {
                script.shift_placings(own == id, &names_it, offset);
            }
        }
    }
}
