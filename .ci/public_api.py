"""Checks that the library still has every public item of a release, with the same signature.

Usage: public_api.py RELEASED.txt NEW.json    checks
       public_api.py NEW.json                 prints the list to keep for a release

The JSON is from `RUSTC_BOOTSTRAP=1 cargo rustdoc --lib -- -Z unstable-options --output-format json`.
"""

import json
import sys
from typing import Any

Json = Any
# Rustdoc lists these for every type, and nobody's program can depend on them.
UNSTABLE_TRAITS: set[str] = {"Freeze", "UnsafeUnpin", "StructuralPartialEq"}


def words_of(node: Json) -> str:
    """A type as words. Only the last part of a path is kept, so that moving a type changes nothing."""
    if isinstance(node, list):
        return " ".join(word for word in map(words_of, node) if word)
    if isinstance(node, str):
        return node.split("::")[-1]
    if not isinstance(node, dict):
        return ""
    words: list[str] = []
    for key, value in node.items():
        if key == "borrowed_ref":
            words.append("&mut" if value["is_mutable"] else "&")
        if key in ("angle_bracketed", "tuple", "slice", "array"):
            words.append(f"({words_of(value)})")
        elif key not in ("id", "modifier"):
            words.append(words_of(value))
    return words_of([word for word in words if word != "()"])


class Lister:
    def __init__(self, crate: Json) -> None:
        self.index: dict[str, Json] = crate["index"]
        self.lines: set[str] = set()
        for child in self.index[str(crate["root"])]["inner"]["module"]["items"]:
            self.add(child, "hexisle")

    def add(self, item_id: int | None, parent: str) -> None:
        item = self.index.get(str(item_id))
        if item is None:
            return
        sort, inner = next(iter(item["inner"].items()))
        path = f"{parent}::{item['name']}"
        if sort == "use":
            self.lines.add(f"{parent}::{inner['name']}")
            self.add(inner["id"], parent)
        elif sort == "impl":
            self.add_impl(inner, parent)
        elif sort == "function":
            inputs = ", ".join(words_of(type_) for _, type_ in inner["sig"]["inputs"])
            self.lines.add(f"{path}({inputs}) -> {words_of(inner['sig']['output'])}".strip())
        elif sort in ("struct_field", "type_alias", "constant", "assoc_const"):
            self.lines.add(f"{path}: {words_of(inner.get('type', inner))}")
        else:
            self.lines.add(path)
            self.add_members(item, inner, path)

    def add_members(self, item: Json, inner: Json, path: str) -> None:
        members: list[int | None] = inner.get("items", []) + inner.get("variants", [])
        is_open = "non_exhaustive" in str(item["attrs"])
        if isinstance(inner.get("kind"), dict):
            shape = next(iter(inner["kind"].values()))
            members += shape if isinstance(shape, list) else shape["fields"]
            is_open = is_open or (None in shape if isinstance(shape, list) else shape["has_stripped_fields"])
        # A program may list all the fields or variants of such a type, so it cannot gain one.
        if members and not is_open and "items" not in inner:
            self.lines.add(f"{path} has exactly {len(members)} members")
        for member in members + inner.get("impls", []):
            self.add(member, path)

    def add_impl(self, inner: Json, parent: str) -> None:
        if inner["trait"] is None:
            for member in inner["items"]:
                self.add(member, parent)
        elif not inner["blanket_impl"] and not inner["is_negative"]:
            trait = words_of(inner["trait"])
            if trait not in UNSTABLE_TRAITS:
                self.lines.add(f"{parent} is {trait}")


def main() -> None:
    with open(sys.argv[-1], encoding="utf-8") as file:
        lines = Lister(json.load(file)).lines
    if len(sys.argv) == 2:
        print("\n".join(sorted(lines)))
        return
    with open(sys.argv[1], encoding="utf-8") as file:
        released = set(file.read().splitlines())
    if released - lines:
        sys.exit("These have gone from the public API, or have changed:\n" + "\n".join(sorted(released - lines)))
    print(f"All {len(released)} released items are there.")


main()
