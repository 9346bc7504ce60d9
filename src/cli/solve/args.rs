//! The flags of `solve`, and puzzles that are typed among them.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use itertools::Itertools;

use crate::games::{self, Detail, Options, Solvable};

/// A name with one of these is meant as a file's, even if there is none.
const EXTENSIONS: [&str; 9] = ["txt", "json", "jsonl", "csv", "tsv", "html", "htm", "png", "jpg"];

/// Those that every game takes.
const COMMON_FLAGS: [&str; 6] = ["json", "explain", "help", "config", "heuristics", "log-format"];

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = games::solvables().map(Solvable::name).join(", "))]
    pub(super) game: String,

    /// Plain text, JSON, JSON Lines, a saved page or a picture, or a play page's address; - or none is standard
    /// input. For most games with a short puzzle, also the puzzle itself
    #[arg(value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,

    /// Print one JSON object for each puzzle
    #[arg(long)]
    pub(super) json: bool,

    /// For logic clues or hash; for wordle optimal, entropy, minimax or random; for squardle lookahead or greedy;
    /// for gumball best, knuth or entropy; for picnic shortcuts or cycle [default: the first]
    #[arg(long)]
    strategy: Option<String>,

    /// The dictionary for wordtwist and ringers, the words to find for word-search, or the prompts for skribbl
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,

    /// Make the same random choices every time, in wordle, squardle and gumball, and with --generate
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Show how each clue was read, and a deduction step by step
    #[arg(long, help_heading = "logic")]
    explain: bool,

    /// Show only the next step; in a saved page, the next after its marks
    #[arg(long, conflicts_with = "explain", help_heading = "logic")]
    hint: bool,

    /// With --hint: pass over this many steps
    #[arg(long, value_name = "N", requires = "hint", help_heading = "logic")]
    after: Option<usize>,

    /// wordtwist or boggle [default: the name that the game is given by]
    #[arg(long, help_heading = "wordtwist")]
    scoring: Option<String>,

    /// The words that may be an answer [default: the original Wordle's]
    #[arg(long, value_name = "FILE", help_heading = "wordle and squardle")]
    answers: Option<PathBuf>,

    /// The other words that may be guessed [default: the original Wordle's]
    #[arg(long, value_name = "FILE", help_heading = "wordle and squardle")]
    guesses: Option<PathBuf>,

    /// The first guess
    #[arg(long, value_name = "WORD", help_heading = "wordle and squardle")]
    opener: Option<String>,

    /// For wordle: every guess keeps the greens and uses the yellows
    #[arg(long, help_heading = "wordle and squardle")]
    hard: bool,

    /// Play against every secret in the files, or else the usual ones, and draw the distribution
    #[arg(long, help_heading = "wordle, squardle and gumball")]
    pub(super) all: bool,

    /// Play against this word, code or board of six words; in a terminal, a guess for each key press
    #[arg(long, value_name = "WORD", conflicts_with_all = ["all", "files"], help_heading = "wordle, squardle and gumball")]
    pub(super) secret: Option<String>,

    /// The rules of this level, from 1 to 30
    #[arg(long, value_name = "N", help_heading = "gumball")]
    pub(super) level: Option<usize>,

    /// The length of a code [default: that of the first guess, or 4]
    #[arg(long, value_name = "N", help_heading = "gumball")]
    digits: Option<usize>,

    /// How many symbols there are, from 0 on [default: 10]
    #[arg(long, value_name = "N", help_heading = "gumball")]
    symbols: Option<usize>,

    /// The symbols, if they do not count from 0, as 123456 or RGBYOP
    #[arg(long, value_name = "SIGNS", conflicts_with_all = ["all", "secret"], help_heading = "gumball")]
    alphabet: Option<String>,

    /// No symbol comes twice in the secret
    #[arg(long, help_heading = "gumball")]
    no_repeats: bool,

    /// How many guesses the game allows [default: any number]
    #[arg(long, value_name = "N", help_heading = "gumball")]
    budget: Option<usize>,

    /// Make a puzzle: for ringers of so many words of one length, as 4x5; for a grid game of this size or difficulty
    #[arg(long, value_name = "KIND", conflicts_with = "files", help_heading = "ringers and grid games")]
    pub(super) generate: Option<String>,

    /// Do not look for a second solution, where that takes long, as in numberlinks
    #[arg(long, help_heading = "ringers and grid games")]
    first: bool,

    /// Letters or words that you know, each as the cipher's and the plain one: Q=E,UIF=THE
    #[arg(long, value_name = "PAIRS", value_delimiter = ',', help_heading = "cryptograms")]
    known: Vec<String>,

    /// For ringers, draw the rings: solved, or with --generate unsolved
    #[arg(long, value_name = "FILE", help_heading = "ringers and grid games")]
    pub(super) svg: Option<PathBuf>,

    /// Guesses that were wrong, or letters that the word lacks, with commas between them
    #[arg(long, value_name = "WORDS", value_delimiter = ',', help_heading = "skribbl")]
    wrong: Vec<String>,

    /// Guesses that the game called close
    #[arg(long, value_name = "WORDS", value_delimiter = ',', help_heading = "skribbl")]
    close: Vec<String>,

    /// A letter that shows does so wherever it is
    #[arg(long, help_heading = "skribbl")]
    hangman: bool,
}

impl Args {
    pub(super) fn options(&self) -> Options {
        let is_boggle = self.game.eq_ignore_ascii_case("boggle");
        Options::seeded(self.seed)
            .with("level", &self.level)
            .with("hard", &self.hard)
            .with("strategy", &self.strategy)
            .with("words", &self.words)
            .with("scoring", &self.scoring.clone().or(is_boggle.then(|| "boggle".to_owned())))
            .with("answers", &self.answers)
            .with("guesses", &self.guesses)
            .with("opener", &self.opener)
            .with("digits", &self.digits)
            .with("symbols", &self.symbols)
            .with("alphabet", &self.alphabet)
            .with("no-repeats", &self.no_repeats)
            .with("budget", &self.budget)
            .with("wrong", &self.wrong)
            .with("close", &self.close)
            .with("hangman", &self.hangman)
            .with("first", &self.first)
            .with("known", &self.known)
            .with("svg", &self.svg)
    }

    /// The flags that were given, and that only some games have, besides those among the options.
    pub(super) fn own_flags(&self) -> impl Iterator<Item = &'static str> {
        let flags = [
            ("hint", self.hint),
            ("all", self.all),
            ("secret", self.secret.is_some()),
            ("generate", self.generate.is_some()),
            ("seed", self.seed.is_some()),
        ];
        flags.into_iter().filter_map(|(flag, is_given)| is_given.then_some(flag))
    }

    pub(super) fn detail(&self) -> Detail {
        match self {
            Self { hint: true, after, .. } => Detail::Hint { after: after.unwrap_or(0) },
            Self { explain: true, .. } => Detail::Explanation,
            Self { json: true, .. } => Detail::Fields,
            _ => Detail::Answer,
        }
    }

    pub(super) fn typed_puzzle(&self, game: &dyn Solvable) -> Option<String> {
        let is_typed = game.argument_test().is_some() && !self.files.iter().any(|path| is_file(path));
        let text = self.files.iter().map(|path| path.to_string_lossy().trim().to_owned()).join(" ");
        (is_typed && !self.files.is_empty()).then_some(text)
    }
}

fn is_file(path: &Path) -> bool {
    let text = path.to_string_lossy().to_lowercase();
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| EXTENSIONS.contains(&end));
    text == "-" || text.contains("://") || has_extension || path.exists() && !path.is_dir()
}

/// Puts a space before each piece of a puzzle that would be taken for a flag, such as `-um-k=n`.
pub fn shield_puzzle(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let mut rest = arguments.iter_mut().skip_while(|argument| **argument != "solve");
    let game = rest.find_map(|argument| games::find_solvable(argument.to_str()?).ok());
    if let Some((game, is_puzzle)) = game.and_then(|game| Some((game, game.argument_test()?))) {
        for argument in rest {
            let text = argument.to_string_lossy();
            let name = text.strip_prefix("--").and_then(|rest| rest.split('=').next());
            let is_flag = name.is_some_and(|name| COMMON_FLAGS.contains(&name) || game.takes(name));
            if text.starts_with('-') && !is_flag && !["-", "--", "-h"].contains(&&*text) && is_puzzle(&text) {
                *argument = format!(" {text}").into();
            }
        }
    }
    arguments
}
