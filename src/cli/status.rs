//! The exit statuses, which scripts depend on.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Answer = 0,
    NoSolution = 1,
    BadInput = 2,
    GaveUp = 3,
    Interrupted = 130,
}

impl Status {
    /// The `status` field of a search's JSON report.
    pub fn in_report(self) -> &'static str {
        match self {
            Self::Answer => "solved",
            Self::NoSolution => "none",
            Self::BadInput | Self::GaveUp | Self::Interrupted => "gave-up",
        }
    }
}
