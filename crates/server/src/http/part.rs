//! Lets a handler ask for the parts of the server that it uses.

use std::{convert::Infallible, ops::Deref, sync::Arc};

use axum::{extract::FromRequestParts, http::request::Parts};
use whist_store::Store;

use crate::{App, home_network::HomeNetwork, limits::Limits, table::Hub};

/// As an argument, `store: Part<Store>` is the store. Axum's `FromRef` would need each part to be cloned.
pub struct Part<T>(Arc<App>, fn(&App) -> &T);

impl<T> Deref for Part<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.1(&self.0)
    }
}

macro_rules! parts {
    ($($field:ident: $kind:ty),*) => {
        $(impl FromRequestParts<Arc<App>> for Part<$kind> {
            type Rejection = Infallible;

            async fn from_request_parts(_: &mut Parts, app: &Arc<App>) -> Result<Self, Infallible> {
                Ok(Part(app.clone(), |app| &app.$field))
            }
        })*
    };
}

parts!(store: Store, limits: Limits, home_network: HomeNetwork, tables: Hub);
