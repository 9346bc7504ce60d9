//! What every request and reply must pass: who may look, and who may steer.

use std::net::IpAddr;

use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, header, uri::Authority},
    middleware::Next,
    response::{IntoResponse, Response},
};
use base64::{Engine, prelude::BASE64_STANDARD};
use subtle::ConstantTimeEq;

use super::{Problem, Shared};
use crate::{address::Address, settings::FarmSettings};

const POLICY: &str = "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self'; img-src 'self' data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

/// A proxy on this machine adds one of these to what it passes on from others.
const FORWARDING: [&str; 4] = ["forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip"];

/// Whether the visitor may press the buttons and play a page.
#[derive(Debug, Clone, Copy)]
pub(super) struct MaySteer(pub bool);

impl MaySteer {
    pub const WHY_NOT: &str = "Beyond this machine, steering is off until the setting farm.password is set.";

    pub fn check(self) -> Result<(), Problem> {
        if self.0 { Ok(()) } else { Err(Problem::forbidden(Self::WHY_NOT)) }
    }
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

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

/// Browsers say where a form is from. Over plain HTTP to another machine, only `Origin` does.
fn is_from_another_site(headers: &HeaderMap) -> bool {
    match (text(headers, "sec-fetch-site"), text(headers, "origin")) {
        (Some(site), _) => !matches!(site, "same-origin" | "none"),
        (None, Some(origin)) => {
            origin.split_once("://").map(|(_, host)| host) != Some(text(headers, "host").unwrap_or(""))
        }
        (None, None) => false,
    }
}

/// The peer's address would not tell: some container engines make every visitor seem to be local.
fn is_local(headers: &HeaderMap, farm: &FarmSettings) -> bool {
    let host = format!("http://{}", text(headers, "host").unwrap_or_default()).parse::<Address>();
    farm.published_on.unwrap_or(farm.listen.ip()).is_loopback()
        && host.is_ok_and(|host| host.is_loopback())
        && !FORWARDING.iter().any(|&name| headers.contains_key(name))
}

/// By HTTP's Basic scheme, with any user name.
fn has_password(headers: &HeaderMap, password: &str) -> bool {
    let given = text(headers, "authorization").and_then(|value| value.split_once(' '));
    let given = given.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("basic"));
    let given = given.and_then(|(_, code)| BASE64_STANDARD.decode(code.trim()).ok()).unwrap_or_default();
    given.splitn(2, |&byte| byte == b':').nth(1).is_some_and(|given| given.ct_eq(password.as_bytes()).into())
}

fn refusal(request: &Request, farm: &FarmSettings) -> Option<Response> {
    let headers = request.headers();
    let password = farm.password.as_deref().filter(|_| request.uri().path() != "/healthz");
    if let Some(host) = text(headers, "host").filter(|host| !is_own_name(host, &farm.hosts)) {
        let message = format!("To reach the dashboard as {host}, list that name in the setting farm.hosts.");
        Some(Problem::forbidden(&message).into_response())
    } else if !request.method().is_safe() && is_from_another_site(headers) {
        Some(Problem::forbidden("The dashboard takes no forms from other sites.").into_response())
    } else if password.is_some_and(|password| !has_password(headers, password)) {
        let message = "Give the password of the setting farm.password, with any user name.".to_owned();
        let challenge = [(header::WWW_AUTHENTICATE, r#"Basic realm="puzzlehand", charset="UTF-8""#)];
        Some((challenge, Problem { status: StatusCode::UNAUTHORIZED, message }).into_response())
    } else {
        None
    }
}

pub(super) async fn guard(State(dashboard): Shared, mut request: Request, next: Next) -> Response {
    let farm = &dashboard.settings().farm;
    let may_steer = MaySteer(farm.password.is_some() || is_local(request.headers(), farm));
    request.extensions_mut().insert(may_steer);
    let mut response = match refusal(&request, farm) {
        Some(refusal) => refusal,
        None => next.run(request).await,
    };
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}
