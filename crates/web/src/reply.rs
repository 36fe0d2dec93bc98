//! Reading a request's body, and refusing a request with the cause.

use axum::{
    Json,
    body::Bytes,
    extract::{FromRequest, Request},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use input::BadInput;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub(crate) const MOST_BODY_BYTES: usize = 256 << 10;

pub(crate) type Answer = Result<Json<Value>, Refusal>;

#[derive(Debug)]
pub(crate) struct Refusal(StatusCode, String);

impl Refusal {
    pub(crate) fn new(status: StatusCode, text: impl Into<String>) -> Self {
        Self(status, text.into())
    }
}

impl From<BadInput> for Refusal {
    fn from(error: BadInput) -> Self {
        Self(StatusCode::BAD_REQUEST, error.to_string())
    }
}

impl From<anyhow::Error> for Refusal {
    fn from(error: anyhow::Error) -> Self {
        error
            .downcast::<BadInput>()
            .map_or_else(|error| Self(StatusCode::INTERNAL_SERVER_ERROR, format!("{error:#}")), Self::from)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "error": self.1 }))).into_response()
    }
}

/// A body within the limit.
pub(crate) struct Upload(pub(crate) Bytes);

impl<S: Send + Sync> FromRequest<S> for Upload {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        Bytes::from_request(request, state).await.map(Self).map_err(|error| match error.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => Refusal(
                status,
                format!("the request is larger than {} KB; use the terminal for it", MOST_BODY_BYTES >> 10),
            ),
            status => Refusal(status, error.body_text()),
        })
    }
}

/// A body of JSON.
pub(crate) struct Form<T>(pub(crate) T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Form<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let Upload(bytes) = Upload::from_request(request, state).await?;
        let refuse = |error| BadInput::new(format!("the request cannot be read: {error}"), "reload the page");
        Ok(Self(serde_json::from_slice(&bytes).map_err(refuse)?))
    }
}
