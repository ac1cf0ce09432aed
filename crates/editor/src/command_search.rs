//! Finds commands by words of their names.

/// A command as the search sees it.
#[derive(Clone, Copy)]
pub struct Named<'a> {
    pub label: &'a str,
    /// Where in the page the command is.
    pub place: &'a str,
    pub is_available: bool,
}

/// How well a command fits the words, of which 0 is best. `None` if it lacks one of them.
fn fit(command: Named, words: &[&str]) -> Option<usize> {
    let (label, place) = (command.label.to_lowercase(), command.place.to_lowercase());
    let (label, phrase) = (label.trim_end_matches('…'), words.join(" "));
    let starts_a_word =
        |word: &&str| label.split(|it: char| !it.is_alphanumeric()).any(|it| it.starts_with(word));
    let fits = [
        label == phrase,
        label.starts_with(&phrase),
        words.iter().all(starts_a_word),
        words.iter().all(|word| label.contains(word) || place.contains(word)),
    ];
    fits.iter().position(|fits| *fits)
}

/// The positions of the commands that have every word of `query`, the best first. Those that cannot be used now come
/// last, and only for a query that has words.
pub fn find_commands(commands: &[Named], query: &str) -> Vec<usize> {
    let query = query.to_lowercase();
    let words = Vec::from_iter(query.split_whitespace().map(|word| word.trim_end_matches('…')));
    let ranked = commands.iter().enumerate().filter_map(|(position, &command)| {
        let fit = fit(command, &words).filter(|_| command.is_available || !words.is_empty())?;
        Some((!command.is_available, fit, position))
    });
    let mut ranked = Vec::from_iter(ranked);
    ranked.sort_unstable();
    ranked.into_iter().map(|(.., position)| position).collect()
}

#[test]
fn the_closest_name_comes_first_and_what_cannot_be_used_last() {
    let commands = [
        ("Code", "Objects", false),
        ("Text encoding", "Maps", true),
        ("Show codes", "Overlays", true),
        ("Code colour", "Overlays", true),
        ("Code…", "Map tools", true),
        ("Export as Godot 4 project", "Engines", true),
    ]
    .map(|(label, place, is_available)| Named { label, place, is_available });
    assert_eq!(find_commands(&commands, " CODE"), [4, 3, 2, 0]);
    assert_eq!(find_commands(&commands, "cod"), [3, 4, 2, 1, 0]);
    assert_eq!(find_commands(&commands, "engine godot"), [5]);
    assert_eq!(find_commands(&commands, ""), [1, 2, 3, 4, 5]);
    assert!(find_commands(&commands, "code godot").is_empty());
}
