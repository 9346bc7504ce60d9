//! The verdict watcher: the only code that can say that a round is won or lost.
//!
//! A win needs all of these. The answer was committed. The sign of a win was not there before the commit, and a person
//! could see it now. No sign of a loss came with it. The board, if it is still there, reads back as the answer.

use std::collections::HashSet;

const MOST_QUOTED_LINES: usize = 3;

/// What the site has ruled. Only [`Watcher`] makes one.
#[derive(Debug, Clone, PartialEq)]
pub struct Verdict {
    loss: Option<String>,
    /// The site said nothing, and the board shows a whole answer.
    is_unspoken: bool,
}

impl Verdict {
    pub fn is_win(&self) -> bool {
        self.loss.is_none()
    }

    pub fn is_unspoken(&self) -> bool {
        self.is_unspoken
    }

    /// The site's own words for a loss.
    pub fn loss(&self) -> Option<&str> {
        self.loss.as_deref()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Source {
    /// One that a site config names.
    Element,
    Text,
    /// The colours or figures that the site gives the board.
    Board,
}

/// Something that a person could see, and that looks like a win or a loss.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Message {
    pub is_win: bool,
    pub source: Source,
    pub words: String,
    /// It is a known phrase and nothing more, as a heading is and a ticker's line is not.
    pub stands_alone: bool,
}

/// What a page says at one moment.
#[derive(Debug, Clone, Default)]
pub struct Said {
    /// Differs between any two loads.
    pub(super) document: String,
    pub(super) messages: Vec<Message>,
    /// All the text in which they were looked for.
    pub(super) lines: Vec<String>,
    /// The site records a win only on a page that is yet to come.
    pub(super) awaits_results: bool,
    /// Its status, if that is 400 or more.
    pub(super) failure: Option<u16>,
}

impl Said {
    /// Adds what the site's marks on the board itself tell, such as a row of green tiles.
    pub fn with_board_signs(mut self, win: Option<String>, loss: Option<String>) -> Self {
        let signs = [(true, win), (false, loss)].into_iter().filter_map(|(is_win, words)| Some((is_win, words?)));
        let message = |(is_win, words)| Message { is_win, source: Source::Board, words, stands_alone: true };
        self.messages.extend(signs.map(message));
        self
    }

    pub fn has_praise(&self) -> bool {
        self.messages.iter().any(|message| message.is_win)
    }

    pub fn adds_to(&self, earlier: &Self) -> bool {
        self.messages.iter().any(|message| !earlier.messages.contains(message))
    }
}

#[derive(Debug, Default)]
pub(super) struct Watcher {
    /// Of the first look.
    document: Option<String>,
    latest: Said,
    /// All that was said up to the latest commit.
    old: HashSet<Message>,
    /// The outlines of its lines at the latest commit.
    old_lines: HashSet<String>,
    is_committed: bool,
    /// The document that showed a win at the last look.
    win_seen_in: Option<String>,
}

impl Watcher {
    /// A move that may commit is about to be made. What the page says now is no reply to it.
    pub fn commit(&mut self) {
        self.old.extend(self.latest.messages.iter().cloned());
        self.old_lines = self.latest.lines.iter().map(|line| outline(line)).collect();
        (self.is_committed, self.win_seen_in) = (true, None);
    }

    /// What the page has said since then, for a round whose verdict is not recognised.
    pub fn reply(&self) -> Vec<String> {
        let is_new = |line: &&String| {
            self.is_committed
                && line.matches(char::is_alphabetic).count() > 2
                && !self.old_lines.contains(&outline(line))
        };
        self.latest.lines.iter().filter(is_new).take(MOST_QUOTED_LINES).cloned().collect()
    }

    pub fn is_committed(&self) -> bool {
        self.is_committed
    }

    pub fn has_left_the_page(&self) -> bool {
        self.document.as_ref().is_some_and(|first| *first != self.latest.document)
    }

    pub fn has_news(&self) -> bool {
        self.news().next().is_some()
    }

    /// A win was seen once, and the next look settles it.
    pub fn wants_another_look(&self) -> bool {
        self.win_seen_in.is_some()
    }

    pub fn failure(&self) -> Option<u16> {
        self.latest.failure
    }

    pub fn awaits_results(&self) -> bool {
        self.latest.awaits_results
    }

    /// Takes in one look. `board_agrees` is whether what was entered and what shows of the board allow a win.
    pub fn judge(&mut self, said: Said, has_board: bool, board_agrees: bool) -> Option<Verdict> {
        let is_first = self.document.is_none();
        self.document.get_or_insert_with(|| said.document.clone());
        self.latest = said;
        // A clock can end a game at any time. While an unfinished board is there, though, such words are about a move.
        if !is_first
            && (self.is_committed || !has_board)
            && let Some(loss) = self.news().find(|message| !message.is_win)
        {
            return Some(Verdict { loss: Some(loss.words.clone()), is_unspoken: false });
        } else if !self.is_committed {
            self.old.extend(self.latest.messages.iter().cloned());
            return None;
        }

        // A page says its lines one by one, so the first sight of a win is not believed.
        let may_be_won = board_agrees && self.latest.failure.is_none();
        let shows_win = may_be_won && self.news().any(|message| self.is_credible(message));
        match self.win_seen_in.take() {
            Some(document) if shows_win || may_be_won && document != self.latest.document => {
                Some(Verdict { loss: None, is_unspoken: false })
            }
            _ => {
                self.win_seen_in = shows_win.then(|| self.latest.document.clone());
                None
            }
        }
    }

    /// For a page that has said nothing: its board reads back as a whole answer, or shows this loss.
    pub fn judge_board(&self, loss: Option<String>) -> Option<Verdict> {
        (self.is_committed && self.latest.failure.is_none()).then_some(Verdict { loss, is_unspoken: true })
    }

    fn news(&self) -> impl Iterator<Item = &Message> {
        self.latest.messages.iter().filter(|message| !self.old.contains(message))
    }

    /// What congratulates people as they go along is believed only on a later page, and there only in a heading.
    fn is_credible(&self, win: &Message) -> bool {
        let is_chatty = self.old.iter().any(|old| old.is_win && old.source == win.source);
        !is_chatty || self.has_left_the_page() && win.stands_alone
    }
}

/// A clock that has ticked has said nothing new.
fn outline(line: &str) -> String {
    line.replace(char::is_numeric, "")
}
