//! Which games the flags and settings pick.

use crate::sandbox::Sandbox;

/// Those that this looks for. Others may be picked too.
const GAMES: [&str; 11] = [
    "logic",
    "wordtwist",
    "circuits",
    "word-search",
    "wordle",
    "squardle",
    "calculator",
    "gumball",
    "picnic",
    "wacky",
    "booger",
];

#[test]
fn an_option_picks_the_games_that_have_it() {
    let games = |sandbox: &Sandbox, line: &str| {
        let said = sandbox.run(line).expect(2).err;
        GAMES.into_iter().filter(|game| said.contains(&format!("playing {game} "))).collect::<Vec<_>>()
    };
    let sandbox = Sandbox::new().with("BROWSER_BINARY", "/nowhere");
    assert_eq!(games(&sandbox, "play"), GAMES);
    assert_eq!(games(&sandbox, "play --live"), GAMES[..4]);
    assert_eq!(games(&sandbox, "play --hard"), ["wordle"]);
    assert_eq!(games(&sandbox, "play --level 11"), ["calculator", "gumball", "wacky"]);
    assert_eq!(games(&sandbox, "play --size 5X5"), ["wordtwist", "circuits"]);
    assert_eq!(games(&sandbox, "play --difficulty easy"), ["logic", "word-search", "picnic"]);
    assert_eq!(games(&sandbox, "play --strategy hash"), ["logic"]);
    assert_eq!(games(&sandbox, "play --url http://127.0.0.1:9"), ["logic"]);
    sandbox.run("play circuits --size 6x6").expect(2).says("circuits has no \"6x6\"; choose from 5x5, 7x7");
    sandbox.run("play wordtwist --difficulty easy").expect(2).says("wordtwist takes no --difficulty");
    sandbox.run("solve circuits --hint").expect(2).says("circuits takes no --hint");

    let sandbox = sandbox.with("GAMES_DEFAULT_VARIANTS", "3x4");
    assert_eq!(games(&sandbox, "farm --listen 127.0.0.1:0"), ["logic"]);
    sandbox.with("GAMES_CIRCUITS_VARIANTS", "hard").run("farm").expect(2).says("games.circuits.variants has \"hard\"");
}
