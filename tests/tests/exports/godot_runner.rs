//! Runs Godot on an export. `RETILE_GODOT` names the program.

use retile_formats::Output;
use retile_tests::written;
use std::process::Command;

/// The warnings that Godot 4.6 gives by default, and the one for a missing type.
const WARNINGS: &str = "untyped_declaration unassigned_variable unassigned_variable_op_assign unused_variable
    unused_local_constant unused_private_class_variable unused_parameter unused_signal shadowed_variable
    shadowed_variable_base_class shadowed_global_identifier unreachable_code unreachable_pattern standalone_expression
    standalone_ternary incompatible_ternary unsafe_void_return static_called_on_instance missing_tool
    redundant_static_unload redundant_await assert_always_true assert_always_false integer_division narrowing_conversion
    int_as_enum_without_cast int_as_enum_without_match enum_variable_without_default empty_file deprecated_keyword
    confusable_identifier confusable_local_declaration confusable_local_usage confusable_capture_reassignment";

fn script_path(name: &str) -> String {
    format!("{}/godot/{name}.gd", env!("CARGO_MANIFEST_DIR"))
}

pub struct Godot {
    program: std::ffi::OsString,
    pub project: tempfile::TempDir,
}

impl Godot {
    pub fn import(output: &Output) -> Self {
        let godot = Self {
            program: std::env::var_os("RETILE_GODOT").expect("RETILE_GODOT is not set"),
            project: written(output),
        };
        godot.run(&["--headless", "--import"]);
        godot
    }

    /// Like [`Godot::import`], but a script that would get a warning in the editor, or that lacks a type, fails.
    pub fn strict(output: &Output) -> Self {
        let godot = Self::import(output);
        let errors: String =
            WARNINGS.split_whitespace().map(|name| format!("gdscript/warnings/{name}=2\n")).collect();
        std::fs::write(godot.project.path().join("override.cfg"), format!("[debug]\n{errors}")).unwrap();
        godot
    }

    /// Runs a script of a node, as fast as it can go.
    pub fn node(&self, name: &str, arguments: &[&str]) -> Vec<String> {
        let path = script_path(name);
        self.script(&["--headless", "--fixed-fps", "60"], "launch", &[&[path.as_str()], arguments].concat())
    }

    fn output(&self, arguments: &[&str]) -> std::process::Output {
        let mut command = Command::new("timeout");
        command.arg("300").args(["xvfb-run", "-a"].iter().filter(|_| !arguments.contains(&"--headless")));
        command.arg(&self.program).arg("--path").arg(self.project.path()).args(arguments);
        command.env("GODOT_SILENCE_ROOT_WARNING", "1").output().unwrap()
    }

    /// The scene and the name of each node that has a warning sign in the editor. The editor always complains when a
    /// script quits it, so that is no failure here.
    pub fn warning_signs(&self, scenes: &[&str]) -> Vec<String> {
        let run = self
            .output(&[&["--headless", "--editor", "--script", &script_path("signs"), "--"], scenes].concat());
        let printed = String::from_utf8_lossy(&run.stdout);
        printed.lines().filter_map(|line| Some(line.split_once("Sign: ")?.1.to_owned())).collect()
    }

    /// The last lines that it prints. Godot often goes on after an error, so any complaint is a failure.
    pub fn run(&self, arguments: &[&str]) -> Vec<String> {
        let run = self.output(arguments);
        // The virtual screen has no refresh to wait for, whatever the project.
        let complaints = Vec::from_iter(
            String::from_utf8_lossy(&run.stderr)
                .lines()
                .filter(|line| !line.contains("V-Sync") && !line.contains("set_use_vsync"))
                .map(str::to_owned),
        )
        .join("\n");
        assert!(run.status.success() && complaints.is_empty(), "{complaints:.1500}\nfrom {arguments:?}");
        String::from_utf8_lossy(&run.stdout)
            .lines()
            .skip(1)
            .filter(|line| !line.is_empty())
            .map(str::to_owned)
            .collect()
    }

    pub fn script(&self, options: &[&str], name: &str, arguments: &[&str]) -> Vec<String> {
        self.run(&[options, &["--script", &script_path(name), "--"], arguments].concat())
    }
}
