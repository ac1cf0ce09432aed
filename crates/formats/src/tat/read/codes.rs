use crate::tat::assumed::NO_CODE;
use crate::tat::extras::Group;
use retile_model::{Code, CodeGroup, CodeId, Project};
use std::collections::HashMap;
use std::sync::Arc;

/// The group of the codes that only `tileset.xml` knows.
const LOOSE_GROUP: &str = "Codes";

/// The project's codes by value, which is all that a tile definition gives.
pub(super) struct Codes {
    by_value: HashMap<String, CodeId>,
    next: Option<CodeId>,
    loose_group: Option<usize>,
    /// Whether a code found no free id.
    pub overflowed: bool,
}

impl Codes {
    pub fn new(project: &Project) -> Self {
        Self {
            by_value: project.codes().map(|code| (code.value.clone(), code.id)).collect(),
            next: project.free_code_id(),
            loose_group: project.code_groups.iter().position(|group| group.name == LOOSE_GROUP),
            overflowed: false,
        }
    }

    fn new_code(&mut self, value: &str, name: &str, description: &str) -> Option<Code> {
        self.overflowed |= self.next.is_none();
        let id = self.next?;
        self.next = id.0.checked_add(1).map(CodeId);
        self.by_value.insert(value.to_owned(), id);
        Some(Code { id, value: value.to_owned(), name: name.to_owned(), description: description.to_owned() })
    }

    pub fn add_groups(&mut self, project: &mut Project, groups: &[Group]) {
        for Group { name, description, codes } in groups {
            let codes = codes.iter().filter(|code| code.value != NO_CODE);
            let codes =
                codes.filter_map(|code| self.new_code(&code.value, &code.name, &code.description)).collect();
            let group = CodeGroup { name: name.clone(), description: description.clone(), codes };
            Arc::make_mut(&mut project.code_groups).push(group);
        }
    }

    /// The code with this value, added to the project if it is new.
    pub fn id(&mut self, project: &mut Project, value: &str) -> Option<CodeId> {
        if value != NO_CODE && !self.by_value.contains_key(value) {
            let code = self.new_code(value, value, "")?;
            let groups = Arc::make_mut(&mut project.code_groups);
            let position = *self.loose_group.get_or_insert_with(|| {
                groups.push(CodeGroup { name: LOOSE_GROUP.to_owned(), ..CodeGroup::default() });
                groups.len() - 1
            });
            groups[position].codes.push(code);
        }
        self.by_value.get(value).copied()
    }
}
