//! A wait that people can see.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// How often a wait shows in the log, where there is no terminal to count down on.
const LOG_EVERY: Duration = Duration::from_secs(30);

/// Waits, saying why. `why` names the setting that decides how long.
pub async fn countdown(length: Duration, why: &str) {
    let end = Instant::now() + length;
    let line = ProgressBar::no_length().with_style(ProgressStyle::with_template("{wide_msg}").expect("valid template"));
    let line = line.with_finish(ProgressFinish::AndClear);
    let step = if line.is_hidden() { LOG_EVERY } else { Duration::from_secs(1) };
    while let Some(left) = end.checked_duration_since(Instant::now()).filter(|left| !left.is_zero()) {
        let message = format!("{} s left: {why}", left.as_secs_f64().ceil());
        if line.is_hidden() {
            tracing::info!("{message}");
        }
        line.set_message(message);
        tokio::time::sleep(left.min(step)).await;
    }
}
