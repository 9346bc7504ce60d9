//! Rules, text forms, solvers and generators. Pure: no async, no I/O, no browser.

pub mod logic;
