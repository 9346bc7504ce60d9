//! `scripts/install.sh`, which `make run` and `make test` start with.

use std::process::{Command, Stdio};

use crate::{running::Running, sandbox::Sandbox};

#[test]
fn on_another_system_it_says_what_to_install() {
    let sandbox = Sandbox::new();
    sandbox.write_script("bin/cargo", "");
    let mut script = Command::new(which::which("bash").unwrap());
    script.args([concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/install.sh"), "build", "chrome"]);
    script.env_clear().env("PATH", sandbox.path("bin")).env("HOME", sandbox.path("")).stderr(Stdio::piped());
    Running::start(script).finish().expect(1).says("not Debian or Ubuntu").says("a C compiler").says("brew install");
}
