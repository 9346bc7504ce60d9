//! Defaults, then a file, then variables, then flags.

use crate::{sandbox::Sandbox, solve::kite_text};

#[test]
fn each_layer_overrides_the_one_before() {
    // Without a browser, the advice shows which one was asked for.
    let sandbox = Sandbox::new();
    sandbox
        .write("config/puzzlehand/config.toml", "\u{feff}[browser]\r\nkind = 'Firefox'\r\nbinary = '/usual/file'\r\n");
    sandbox.write("named.toml", "browser.binary = '/named/file'");
    sandbox.run("doctor").expect(2).says("/usual/file").says("geckodriver");
    sandbox.run("doctor --config named.toml").expect(2).says("/named/file").says("ChromeDriver");

    let sandbox = sandbox.with("BROWSER__KIND", "chromium").with("BROWSER_BINARY", "/variable");
    sandbox.run("doctor").expect(2).says("/variable").says("ChromeDriver");
    sandbox.run("doctor --browser firefox").expect(2).says("geckodriver");
    sandbox.run("doctor --browser safari").expect(2).says("browser.kind has a wrong value, in a flag");
}

#[test]
fn the_shipped_files_are_valid_config_files() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/config.toml", include_str!("../../config/default.toml"));
    sandbox.write("mine/sites/logic.toml", include_str!("../../config/sites/logic.toml"));
    sandbox.pipe("solve logic --config mine/config.toml", kite_text()).expect(0);
}

#[test]
fn a_bad_config_file_is_an_error_that_names_the_cause() {
    let sandbox = Sandbox::new();
    for (text, words) in [
        ("[browser]\nheded = true", "unknown key `browser.heded`; the nearest is `browser.headed`"),
        ("[sites.logic.selectors]\ngird = 'table'", "`sites.logic.selectors.gird`"),
        ("[sites.chess]", "`sites.chess`"),
        ("[deadlines]\npage = 'soon'", "deadlines.page has a wrong value, in line 2 of bad.toml"),
        ("\n[sites.logic]\ncheck_hash = 'often'", "sites.logic.check_hash has a wrong value, in line 3 of bad.toml"),
        ("[deadlines]\npage = -1", "deadlines.page"),
        ("[browser]\n\nkind = chrome", "line 3"),
        ("[sites.logic.selectors]\ngrid = 7", "must be a CSS selector"),
        ("heuristics.grammar = 'absent.toml'", "cannot read absent.toml"),
    ] {
        sandbox.write("bad.toml", text);
        sandbox.run("solve logic bad.toml --config bad.toml").expect(2).says(words);
    }
    sandbox.run("stats --config absent.toml").expect(2).says("absent.toml");
    sandbox.write("config/puzzlehand/sites/circuits.toml", "# Slower\r\npaces = [{ press_ms = 'long' }]");
    sandbox.run("play circuits").expect(2).says("sites.circuits.paces[0]").says("in line 2 of ");
    let sandbox = sandbox.with("GAMES_DEFAULT_WEIGHT", "heavy");
    sandbox
        .run("farm logic")
        .expect(2)
        .says("games.default.weight has a wrong value, in PUZZLEHAND_GAMES_DEFAULT_WEIGHT");
    sandbox.with("BROWSR", "firefox").run("stats").expect(0).says("PUZZLEHAND_BROWSR names no setting");
}
