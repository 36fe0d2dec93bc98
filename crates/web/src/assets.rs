//! The page's files, which are inside the binary.

use axum::{
    http::{StatusCode, Uri, header::CONTENT_TYPE},
    response::IntoResponse,
};

use crate::reply::Refusal;

const TYPES: [(&str, &str); 4] = [
    (".html", "text/html; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".svg", "image/svg+xml"),
];

#[derive(rust_embed::Embed)]
#[folder = "assets"]
struct Assets;

pub(crate) async fn file(uri: Uri) -> Result<impl IntoResponse, Refusal> {
    let name = if uri.path() == "/" { "index.html" } else { uri.path().trim_start_matches('/') };
    let found = TYPES.iter().find(|(ending, _)| name.ends_with(ending)).zip(Assets::get(name));
    let (&(_, kind), file) =
        found.ok_or(Refusal::new(StatusCode::NOT_FOUND, "there is no such page; open /"))?;
    Ok(([(CONTENT_TYPE, kind)], file.data))
}
