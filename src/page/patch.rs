//! Changes to JSON, which `web/src/watch/patch.js` applies without knowing what they mean.
//!
//! An object's patch has a patch for each field that changes. A list's is `[start, end, items]`: keep that
//! slice, and add the items. Anything else is replaced.

use std::collections::VecDeque;

use serde::Serialize;
use serde_json::{Map, Value, json};

pub(super) type Patch = Map<String, Value>;

/// Brings `old` up to `new`, and gives the patch that does so, unless they are the same.
pub(super) fn of_list<T: Clone + PartialEq + Serialize>(old: &mut VecDeque<T>, new: &VecDeque<T>) -> Option<Value> {
    let start = old.iter().position(|item| Some(item) == new.front()).unwrap_or(0);
    let kept = old.range(start..).zip(new).take_while(|(old, new)| old == new).count();
    (kept < old.len().max(new.len())).then(|| {
        old.drain(..start);
        old.truncate(kept);
        old.extend(new.range(kept..).cloned());
        json!([start, start + kept, new.range(kept..).collect::<Vec<_>>()])
    })
}

/// For two objects with the same fields, and no list in them.
pub(super) fn of_object(old: &Value, new: &Value) -> Patch {
    let changed = new.as_object().into_iter().flatten().filter(|&(name, field)| old[name] != *field);
    let patch = |old, new: &Value| if new.is_object() { of_object(old, new).into() } else { new.clone() };
    changed.map(|(name, field)| (name.clone(), patch(&old[name], field))).collect()
}
