//! What every request and reply must pass.

use std::net::IpAddr;

use axum::{
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header, uri::Authority},
    middleware::Next,
    response::{IntoResponse, Response},
};

use super::{Problem, Shared};

const POLICY: &str = "default-src 'none'; style-src 'self'; img-src 'self' data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

/// A stranger's page could read ours by pointing its own domain at this machine.
fn is_own_name(host: &str, listed: &[String]) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().to_lowercase();
        !name.contains('.')
            || name.parse::<IpAddr>().is_ok()
            || name.ends_with(".localhost")
            || listed.iter().any(|own| own.eq_ignore_ascii_case(&name))
    })
}

pub(super) async fn guard(State(dashboard): Shared, request: Request, next: Next) -> Response {
    let host = request.headers().get(header::HOST).map(|host| host.to_str().unwrap_or_default());
    let mut response = match host.filter(|host| !is_own_name(host, &dashboard.settings.farm.hosts)) {
        None => next.run(request).await,
        Some(host) => {
            let message = format!("To reach the dashboard as {host}, list that name in the setting farm.hosts.");
            Problem { status: StatusCode::FORBIDDEN, message }.into_response()
        }
    };
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}
