//! The pages that need nothing from the store.

use maud::Markup;
use whist_pages::{cast, deals, rules, trouble};

use crate::http::{AT, visitor::Visitor};

pub async fn rules(visitor: Visitor) -> Markup {
    rules::page(visitor.visit())
}

pub async fn computers(visitor: Visitor) -> Markup {
    cast::page(visitor.visit())
}

pub async fn deals(visitor: Visitor) -> Markup {
    deals::page(visitor.visit())
}

pub async fn offline() -> Markup {
    trouble::unreachable(&AT)
}
