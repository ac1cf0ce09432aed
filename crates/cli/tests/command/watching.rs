//! `convert --watch`.

use crate::*;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

struct Watching(Child, Receiver<String>);

impl Watching {
    fn start(folder: &Folder, line: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_retile"));
        command
            .args(line.split(' '))
            .current_dir(folder.path(""))
            .stdout(Stdio::null())
            .stderr(Stdio::piped());
        let (mut child, (sender, lines)) = (command.spawn().unwrap(), channel());
        let errors = BufReader::new(child.stderr.take().unwrap());
        std::thread::spawn(move || {
            errors.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self(child, lines)
    }

    /// Waits for the end of the next conversion, and returns what it said.
    fn round(&self) -> String {
        let lines = std::iter::repeat_with(|| self.1.recv_timeout(Duration::from_secs(60)).unwrap());
        lines.take_while(|line| !line.contains("watching for changes")).collect()
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Saves a map of one tile as editors do, by renaming a finished file.
fn save_map(folder: &Folder, path: &str, tile: &str) {
    let map = format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="32" tileheight="32">
        <tileset firstgid="1" name="grass" tilewidth="32" tileheight="32"><image source="grass.png"/></tileset>
        <layer width="1" height="1"><data encoding="csv">{tile}</data></layer></map>"#
    );
    folder.put("unfinished", map);
    std::fs::rename(folder.path("unfinished"), folder.path(path)).unwrap();
}

#[test]
fn it_converts_after_each_change_outlives_a_broken_input_and_ignores_its_own_output() {
    for (inputs, output) in [("game", "game/out"), ("game", "game"), ("game/town.tmx game/grass.png", "out")]
    {
        let folder = Folder::new();
        folder.put("game/grass.png", folder.read("grass.png"));
        save_map(&folder, "game/town.tmx", "1");
        let watching =
            Watching::start(&folder, &format!("convert {inputs} --to png --map town -o {output} --watch"));
        let shown = || {
            let name = folder.listing(output).into_iter().find(|name| name.ends_with("town.png")).unwrap();
            folder.png(&format!("{output}/{name}")).get(Point::new(5, 5))
        };
        assert_eq!((watching.round(), shown()), (String::new(), colour(1)));

        save_map(&folder, "game/town.tmx", "<broken");
        assert!(watching.round().contains("town.tmx"));
        assert_eq!(shown(), colour(1));

        save_map(&folder, "game/town.tmx", "2");
        assert_eq!((watching.round(), shown()), (String::new(), colour(2)));
        assert!(watching.1.recv_timeout(Duration::from_millis(700)).is_err(), "{output}");
    }
}

#[test]
fn wrong_usage_and_an_absent_input_end_it_at_once() {
    let folder = Folder::new();
    folder.assert_fails("convert grass.png --to png --overwrite -o out --watch", 2, "--overwrite");
    folder.assert_fails("convert nowhere --to png -o out --watch", 1, "nowhere");
}
