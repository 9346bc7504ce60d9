//! `completions`, in a real Bash.

use std::process::Command;

use crate::sandbox::Sandbox;

#[test]
fn bash_completes_commands_flags_games_and_values() {
    let script = Sandbox::new().run("completions bash").expect(0).out;
    for (typed, offered) in [
        ("do", "doctor"),
        ("play --skip", "--skip-if-running"),
        ("farm wordt", "wordtwist"),
        ("solve ring", "ringers"),
        ("log --outcome unc", "unconfirmed"),
        ("corpus scrape --browser f", "firefox"),
    ] {
        let press_tab = format!(
            r#"COMP_WORDS=(puzzlehand {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _puzzlehand puzzlehand "${{COMP_WORDS[COMP_CWORD]}}" "${{COMP_WORDS[COMP_CWORD - 1]}}"; echo "${{COMPREPLY[@]}}""#
        );
        let said = Command::new("bash").args(["-c", &format!("{script}\n{press_tab}")]).output().unwrap().stdout;
        assert_eq!(String::from_utf8_lossy(&said).trim(), offered, "{typed}");
    }
}
