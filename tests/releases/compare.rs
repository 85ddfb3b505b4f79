use serde_json::{Value, json};

/// Where `new` has lost or changed something of `old`. It may have gained fields.
pub fn differences(place: &str, old: &Value, new: Option<&Value>) -> Vec<String> {
    match (old, new) {
        (Value::Object(old), Some(Value::Object(new))) => old
            .iter()
            .flat_map(|(key, old)| differences(&format!("{place}.{key}"), old, new.get(key)))
            .collect(),
        (Value::Array(old), Some(Value::Array(new))) if old.len() == new.len() => (0..old.len())
            .flat_map(|index| differences(&format!("{place}[{index}]"), &old[index], new.get(index)))
            .collect(),
        (_, Some(new)) if old == new => Vec::new(),
        (_, Some(new)) => vec![format!("{place} was {old}, and is {new}")],
        (_, None) => vec![format!("{place} was {old}, and is gone")],
    }
}

#[test]
fn only_an_added_field_is_no_difference() {
    let old = json!({"hands": [{"score": 3, "note": null}]});
    let count = |new| differences("", &old, Some(&new)).len();
    assert_eq!(count(json!({"hands": [{"score": 3, "note": null, "by": "Ann"}], "more": 1})), 0);
    assert_eq!(count(json!({"hands": [{"score": 4, "note": null}]})), 1);
    assert_eq!(count(json!({"hands": [{"score": 3}]})), 1);
    assert_eq!(count(json!({"hands": [{"score": 3, "note": null}, {}]})), 1);
    assert_eq!(count(json!({"hands": []})), 1);
}
