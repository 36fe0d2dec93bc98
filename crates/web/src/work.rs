//! Work away from the server's own thread: bounded in number, and stopped when its client goes.

use std::{convert::Infallible, sync::Arc, time::Duration};

use axum::{
    body::Body,
    http::{StatusCode, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use search::{Control, Resources};
use serde_json::Value;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};

use crate::reply::Refusal;

const MOST_SEARCHES: usize = 8;
const MEGABYTES_A_SEARCH: usize = 48;
/// Long enough for a search that was just abandoned to give up its place.
const WAIT_FOR_PLACE: Duration = Duration::from_millis(200);

/// What one search may use.
pub(crate) fn resources() -> Resources {
    Resources { memory: MEGABYTES_A_SEARCH << 20, seed: rand::random(), ..Resources::default() }
}

/// Runs something short that must not hold up other requests.
pub(crate) async fn aside<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    tokio::task::spawn_blocking(work).await.map_err(anyhow::Error::from)?
}

/// Room for so many long jobs of one kind.
#[derive(Clone)]
pub(crate) struct Places {
    free: Arc<Semaphore>,
    count: usize,
    kind: &'static str,
}

/// A long job's line to its client. A slow client gets only the latest value, so each must be complete.
pub(crate) struct Feed {
    latest: watch::Sender<Value>,
    /// Stopped when the client goes.
    pub(crate) control: Control,
}

impl Feed {
    pub(crate) fn send(&self, value: Value) {
        self.latest.send_if_modified(|old| std::mem::replace(old, value) != *old);
    }
}

struct StopOnDrop(Control);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl Places {
    pub(crate) fn new(count: usize, kind: &'static str) -> Self {
        Self { free: Arc::new(Semaphore::new(count)), count, kind }
    }

    pub(crate) fn for_searches() -> Self {
        Self::new(MOST_SEARCHES, "searches")
    }

    pub(crate) async fn take(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        let place = tokio::time::timeout(WAIT_FOR_PLACE, Arc::clone(&self.free).acquire_owned()).await;
        place.ok().and_then(Result::ok).ok_or_else(|| {
            let text =
                format!("{} {} are running, the most at once; close a tab, or wait", self.count, self.kind);
            Refusal::new(StatusCode::TOO_MANY_REQUESTS, text)
        })
    }

    /// Starts `work`, and answers with a line of JSON for each value that it sends.
    pub(crate) async fn stream(
        &self,
        work: impl FnOnce(&Feed) + Send + 'static,
    ) -> Result<Response, Refusal> {
        let (place, (latest, values), control) =
            (self.take().await?, watch::channel(Value::Null), Control::default());
        let client = StopOnDrop(control.clone());
        tokio::task::spawn_blocking(move || {
            work(&Feed { latest, control });
            drop(place);
        });
        let lines = futures_util::stream::unfold((values, client), |(mut values, client)| async {
            values.changed().await.ok()?;
            let line = format!("{}\n", *values.borrow_and_update());
            Some((Ok::<_, Infallible>(line), (values, client)))
        });
        Ok(([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response())
    }
}
