//! Keeps other sites out. A foreign Host is how a site would reach loopback under its own name.

use axum::{
    extract::Request,
    http::{HeaderMap, HeaderValue, StatusCode, header},
    middleware::Next,
    response::Response,
};

use crate::reply::Refusal;

const LOCAL_NAMES: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

/// Any port will do, since a tunnel may have changed it.
fn is_local(host: &str) -> bool {
    let name =
        host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    LOCAL_NAMES.iter().any(|local| local.eq_ignore_ascii_case(name))
}

pub(crate) async fn local_only(request: Request, next: Next) -> Result<Response, Refusal> {
    let headers = request.headers();
    let Some(host) = text(headers, "host").filter(|host| is_local(host)) else {
        return Err(Refusal::new(
            StatusCode::FORBIDDEN,
            "the Host is not this machine; open the page at localhost",
        ));
    };
    // A browser sends no Origin for an image or a script, but it does say where the request comes from.
    let is_foreign = text(headers, "origin")
        .is_some_and(|origin| !origin.eq_ignore_ascii_case(&format!("http://{host}")))
        || (request.uri().path() != "/"
            && text(headers, "sec-fetch-site").is_some_and(|site| site.ends_with("-site")));
    if is_foreign {
        return Err(Refusal::new(
            StatusCode::FORBIDDEN,
            "the request's Origin is another site; use Plyhall's own page",
        ));
    }
    let mut response = next.run(request).await;
    response.headers_mut().extend([
        (header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY)),
        (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
        (header::CACHE_CONTROL, HeaderValue::from_static("no-cache")),
    ]);
    Ok(response)
}
