//! Why a value can't take another form.

/// Text that `parse` can't read as the type wanted, or a value that `try_from` can't convert to it.
///
/// ```
/// use queens::{Difficulty, Solution};
///
/// let error = "tough".parse::<Difficulty>().unwrap_err();
/// assert_eq!(error.to_string(), r#"no difficulty is called "tough"; there are easy, medium, hard"#);
/// assert!(Solution::try_from(vec![0, 1, 2, 3]).unwrap_err().to_string().contains("diagonal"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct ConversionError {
    reason: String,
}

pub(super) fn because(reason: impl ToString) -> ConversionError {
    ConversionError { reason: reason.to_string() }
}
