// A line that ends in CALL is a call of the project's target, one in MAYBE may be, and no other is.

export const PYTHON = {
  "pyproject.toml": '[project]\nname = "shop"\n[tool.pytest.ini_options]\n',
  "src/shop/__init__.py": "from .text import Text\n",
  "src/shop/text.py": `"""Styled text for the terminal."""
class Text:
    @cached
    def append(self, more: str = 'x') -> "Text":
        """Adds to it."""
        if more:
            self.size += 1
        return self
    @property
    def plain(self) -> str:
        return self.append("")  # CALL
`,
  "src/shop/view/table.py": `from typing import TYPE_CHECKING, List, Optional
import shop.text
if TYPE_CHECKING:
    from ..text import Text as Styled
class Table:
    def __init__(self, title: Optional["Styled"], rows: List["Styled"]):
        self.title = title
        self.rows = rows
    def draw(self, other):
        self.title.append("a")  # CALL
        self.rows.append(other)
        for row in self.rows:
            row.append("b").plain  # CALL
        add = shop.text.Text().append
        add("c")  # CALL
        other.append("d")  # MAYBE
`,
  "tests/test_text.py": 'from shop import Text\ndef test_it():\n    Text().append("e")  # CALL\n',
};

export const GO = {
  "go.mod": "module example.com/shop/v2\n",
  "api/doc.go": "// Package api talks to the shop's server.\npackage api\n",
  "api/client.go":
    "package api\n\ntype Client struct{ host string }\n\nfunc (c *Client) Get(path string) int {\n\treturn len(path)\n}\n",
  "api/new.go":
    'package api\n\nfunc New() (*Client, error) {\n\tc := &Client{}\n\tc.Get("") // CALL\n\treturn c, nil\n}\n',
  "api/unrelated.go": "package api\n\n// Client is not used here.\nconst limit = 1\n",
  "api/client_test.go": "package api\n\nfunc TestNew() { New() }\n",
  "cmd/run.go": `package cmd

import (
	"net/http"
	"example.com/shop/v2/api"
)

type getter interface{ Get(path string) int }
type cache struct{}
type options struct {
	*api.Client
	Open func() (*api.Client, error)
}

func (cache) Get(path string) int { return 0 }

func run(opts options, any getter, web *http.Client) {
	opts.Get("a") // CALL
	api, _ := opts.Open()
	api.Get("b") // CALL
	any.Get("c") // MAYBE
	web.Get("d")
	cache{}.Get("e")
}
`,
};

export const RUST = {
  "Cargo.toml": '[workspace]\nmembers = ["web-core", "app"]\n',
  "web-core/Cargo.toml": '[package]\nname = "web-core"\n',
  "web-core/src/lib.rs": "//! Routes requests to handlers.\nmod routing;\npub use self::routing::{Router};\n",
  "web-core/src/routing/mod.rs": `pub struct Router<S> { state: S }
impl<S> Router<S>
where
    S: Clone,
{
    pub fn new() -> Self { todo!() }
    #[track_caller]
    pub fn route(self, path: &str) -> Self {
        match path { "" => self, _ => panic!("{}", path) }
    }
}
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn routes() {
        assert!(Router::<()>::new().route("/").ok()); // CALL
    }
}
`,
  "app/Cargo.toml": '[package]\nname = "app"\n',
  "app/src/main.rs": `use web_core::{self, Router as Web};
struct Map;
impl Map { fn route(&self) {} }
fn main() {
    let app: Option<Web<()>> = None;
    if let Some(web) = app {
        web_core::Router::route(web, "/"); // CALL
    }
    app.unwrap().route("/"); // CALL
    Map.route();
    each(|it| it.route("/")); // MAYBE
}
`,
};

const MAIN = "core/src/main/java/com/shop";
export const JAVA = {
  "pom.xml": "<project/>\n",
  "core/pom.xml": "<project/>\n",
  [`${MAIN}/package-info.java`]: "/** Writes objects as {@code JSON} text. */\npackage com.shop;\n",
  [`${MAIN}/Json.java`]: `package com.shop;
public class Json {
  public String write(Object value) {
    return write(value, Object.class); // CALL
  }
  @Checked
  public String write(Object value, java.lang.reflect.Type type) {
    return "{" + value;
  }
  public String write(Object value, Sink sink) { return ""; }
}
`,
  [`${MAIN}/Sink.java`]: "package com.shop;\n/** For {@link Json}. */\nclass Sink {}\n",
  "app/src/main/java/com/app/Main.java": `package com.app;
import com.shop.*;
class Main extends Json {
  void run(Object any, java.util.List<Json> all) {
    ((Json) any).write(1, String.class); // CALL
    all.get(0).write(1, new Sink());
    write(any);
    write(any, Library.guess()); // MAYBE
  }
}
`,
  "core/src/test/java/com/shop/JsonTest.java":
    "package com.shop;\nclass JsonTest {\n  void writes() {\n    var json = new Json();\n    json.write(1, int.class); // CALL\n  }\n}\n",
};
