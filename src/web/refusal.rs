//! Why a request gets no answer.

use axum::Json;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::work::MAX_TIME;
use crate::engine::SearchError;

#[derive(Debug)]
pub(super) struct Refusal {
    status: StatusCode,
    cause: String,
}

impl Refusal {
    pub fn new(status: StatusCode, cause: impl ToString) -> Self {
        Self { status, cause: cause.to_string() }
    }

    /// For a request that is well formed, and can't be met.
    pub fn because(cause: impl ToString) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, cause)
    }

    pub fn not_for(method: &Method) -> Self {
        Self::new(StatusCode::METHOD_NOT_ALLOWED, format!("this address does not take {method}"))
    }

    pub fn unless_within(name: &str, value: u64, most: u64) -> Result<(), Self> {
        match (1..=most).contains(&value) {
            true => Ok(()),
            false => Err(Self::because(format!("{name} must be from 1 to {most}, and not {value}"))),
        }
    }

    pub fn to_json(&self) -> Value {
        json!({ "error": self.cause })
    }
}

impl From<SearchError> for Refusal {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::Stopped => Self::because(format!(
                "that takes longer than the {} s that the visualiser allows; the command line has no such limit",
                MAX_TIME.as_secs()
            )),
            other => Self::because(other),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self.to_json())).into_response()
    }
}
