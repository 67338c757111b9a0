"""One small file in each language, with what should be read from it."""

from typing import NamedTuple


class Sample(NamedTuple):
    path: str
    code: str
    """Its comment `above` and its comment `beside` are bound to the statements that open with `bound`."""
    symbols: str
    """`name:kind` for each, in order."""
    imports: str
    """A `?` marks one that is not static."""
    bound: tuple[str, str]
    layout: list[tuple[str, str]]
    """Replacements that change no meaning."""
    change: tuple[str, str, str]
    """A replacement that does, and the innermost symbol that it is in."""


SAMPLES = [
    Sample(
        "a.py",
        """import a.b as c, d
from .e import f
LIMIT: int = 0xff
class Store:
    size = 1
    @cached
    def close(self, force):
        # above
        if force:  # beside
            flush("all", (1 + 2) * 3)
        def inner():
            local = importlib.import_module("g")
""",
        "LIMIT:constant Store:class Store.size:constant Store.close:method Store.close.inner:function",
        "a.b d .e g?",
        ("if force", "if force"),
        [('"all", (1 + 2) * 3', "\n'all',\n((1+2) * 3),\n"), ("0xff", "0xFF"), ("class Store:", "class Store():")],
        ("(1 + 2) * 3", "1 + 2 * 3", "Store.close"),
    ),
    Sample(
        "a.js",
        """import x from 'a';
export * from "b";
const c = require('c');
export const parse = s => { const local = 1; return import('d'); };
class Store {
  size = 1;
  close() {
    // above
    flush({ 'a': 1.50 }, new Date);
    stop(); // beside
  }
}
module.exports.run = function () {};
""",
        "c:constant parse:function Store:class Store.size:constant Store.close:method run:function",
        "a b c d?",
        ("flush", "stop"),
        [("s =>", "(s) =>"), ("{ 'a': 1.50 }, new Date);", "{a: 1.5,}, new Date())"), ("size = 1;", "size = 1")],
        ("stop()", "await stop()", "Store.close"),
    ),
    Sample(
        "a.ts",
        """import type { A } from 'a';
import b = require('b');
import { type C, D } from 'c';
export interface Options { retry: 'a' | 'b', run(): void }
enum Mode { Fast, Slow = 2 }
namespace Inner { export function pick(): void {} }
export abstract class Store {
  // above
  @logged()
  close(force: boolean) {
    stop(); // beside
  }
}
""",
        "Options:class Options.retry:constant Options.run:method Mode:class Mode.Fast:constant Mode.Slow:constant "
        "Inner:module Inner.pick:function Store:class Store.close:method",
        "a? b c",
        ("@logged()\n  close", "stop"),
        [("'a' | 'b',", '\n  | "a"\n  | "b";\n'), ("Slow = 2", "Slow = 2,"), ("@logged()\n ", "@logged()")],
        ("@logged()", "@timed()", "Store.close"),
    ),
    Sample(
        "a.tsx",
        """import React from 'react';
// above
export const View = () => <p class='a'>Hello there <b>you</b></p>;
export default function Page() {} // beside
""",
        "View:function Page:function",
        "react",
        ("export const View", "export default"),
        [("<p class='a'>Hello there <b>", '(\n<p class="a">\n Hello\n there{" "}\n<b>'), ("</p>", "\n</p>\n)")],
        ("Hello", "Goodbye", "View"),
    ),
    Sample(
        "a.go",
        """package a

import (
	"errors"
	pe "github.com/pkg/errors"
)

const Limit = 3

type Store[T any] struct{ size int }

func (s *Store[T]) Close() error {
	var local = 1
	// above
	flush("a", local)
	for i := 0; i < 3; { // beside
	}
	return nil
}
""",
        "Limit:constant Store:class Store.size:constant Store.Close:method",
        "errors github.com/pkg/errors",
        ("flush", "for i"),
        [('"a", local)', "\n`a`,\n(local),\n);"), ("{ size int }", " {\n\tsize int\n}")],
        ("i := 0; i < 3; {", "i := 0; ; i < 3 {", "Store.Close"),
    ),
    Sample(
        "a.rs",
        """extern crate old;
use serde_yaml::{from_str, value::{self, Value as V}};
const LIMIT: u8 = 3;
// above
#[derive(Debug)]
pub struct Pool<T> { size: T }
impl<T> Drop for Pool<T> {
    fn drop(&mut self) -> u8 {
        match x { 1 => stop(), _ => {} }
        toml::parse(1) // beside
    }
}
mod inner { fn run() {} }
""",
        "LIMIT:constant Pool:class Pool.size:constant Pool.drop:method inner:module inner.run:function",
        "old serde_yaml toml::parse",
        ("#[derive(Debug)]\npub struct", "toml"),
        [("1 => stop(),", "1 => {\n stop()\n}\n"), ("size: T }", "\n/// Bytes.\nsize: T,\n}")],
        ("parse(1)", "parse(1);", "Pool.drop"),
    ),
    Sample(
        "A.java",
        """import static org.a.B.*;
import org.joda.time.DateTime;
class Store {
    static final int LIMIT = 3;
    Store() {}
    @Override
    void close(int force) {
        // above
        int local = org.c.Clock.now(x -> 1);
        Class.forName("d.E"); // beside
    }
    enum Mode { FAST }
}
""",
        "Store:class Store.LIMIT:constant Store.Store:method Store.close:method "
        "Store.Mode:class Store.Mode.FAST:constant",
        "org.a.B org.joda.time.DateTime org.c.Clock d.E?",
        ("int local", "Class"),
        [("x -> 1", "(x) -> (1)"), ("FAST", "FAST,"), ("@Override\n", "/** Closes. */ @Override ")],
        ("final int", "final long", "Store.LIMIT"),
    ),
    Sample(
        "a.c",
        """#include <stdio.h>
#include "lib/a.h"
#define LIMIT (1 + 2) // beside
typedef struct { int size; } Store;
static const char *names[] = {"ab"};
static char *close_store(Store *s) {
    int local = 1;
    // above
    for (; local;) flush();
}
""",
        "LIMIT:constant Store:class Store.size:constant names:constant close_store:function",
        "stdio.h lib/a.h",
        ("for (", "#define"),
        [("(1 + 2)", "(1 + \\\n  2)"), ('{"ab"}', '{\n"a"\n"b",\n}'), ("char *close", "char*\nclose")],
        ("(; local;)", "(local;;)", "close_store"),
    ),
    Sample(
        "a.cpp",
        """#include <boost/asio.hpp>
namespace db {
// above
template <class T> class Store {
  int size;
  void open();
  bool operator==(Store other) { return true; }
};
int &Store::close(int force) const {
  auto local = [] { return 1; }; // beside
}
}
""",
        "db:module db.Store:class db.Store.size:constant db.Store.open:method db.Store.operator==:method "
        "db.Store.close:function",
        "boost/asio.hpp",
        ("template", "auto"),
        [("return true;", "\nreturn (true);\n"), ("int &Store", "int& Store")],
        (") const", ")", "db.Store.close"),
    ),
    Sample(
        "A.cs",
        """using static System.Math;
using Json = Newtonsoft.Json;
namespace Shop;
public class Store {
    const int Limit = 3;
    public int Size { get; set; }
    [Obsolete]
    void Close(bool force) {
        // above
        var local = new[] { 1, 2 };
        Stop($"a {local}"); // beside
    }
}
""",
        "Shop:module Shop.Store:class Shop.Store.Limit:constant Shop.Store.Size:constant Shop.Store.Close:method",
        "System.Math Newtonsoft.Json",
        ("var local", "Stop"),
        [("{ 1, 2 }", "\n{\n1,\n(2),\n}"), ("[Obsolete]", "/// <summary>Closes.</summary>\n[Obsolete]")],
        ('"a {', '"a  {', "Shop.Store.Close"),
    ),
    Sample(
        "a.rb",
        """require 'yaml'
require_relative 'lib/b'
module Shop
  class Store
    QUERY = <<~SQL
      select 1
    SQL
    attr_reader :size
    def self.open(path)
      # above
      local = load_file 'a', 2
      stop # beside
    end
  end
end
""",
        "Shop:module Shop.Store:class Shop.Store.QUERY:constant Shop.Store.size:constant Shop.Store.open:method",
        "yaml ./lib/b",
        ("local", "stop"),
        [("load_file 'a', 2", 'load_file(\n"a",\n2,\n)'), ("      select 1\n    SQL", "    select 1\n  SQL")],
        ("select 1", "select 2", "Shop.Store.QUERY"),
    ),
    Sample(
        "a.php",
        """<?php
use Vendor\\Http\\{Client, Pool as P};
require_once 'lib/b.php';
const LIMIT = 3;
class Store {
    private $size = 1;
    public function close($force) {
        // above
        $local = new \\Other\\Clock('a', "b $force");
        stop(NULL); # beside
    }
}
""",
        "LIMIT:constant Store:class Store.size:constant Store.close:method",
        "Vendor\\Http lib/b.php \\Other\\Clock",
        ("$local", "stop"),
        [("'a',", '\n"a",\n'), ("NULL", "null,")],
        ('"b $force"', "'b $force'", "Store.close"),
    ),
    Sample(
        "a.kt",
        """import org.joda.time.DateTime as D
import kotlin.io.*
class Store(val size: Int) {
    companion object {
        const val LIMIT = 3
    }
    fun close(force: Boolean) {
        // above
        val local = flush(1, 2)
        stop() // beside
    }
}
""",
        "Store:class Store.size:constant Store.LIMIT:constant Store.close:method",
        "org.joda.time.DateTime kotlin.io",
        ("val local", "stop"),
        [("flush(1, 2)", "flush(\n1,\n(2),\n);")],
        ("val local", "var local", "Store.close"),
    ),
    Sample(
        "a.swift",
        """@testable import Alamofire
struct Store {
    let size = 1
}
extension Store {
    func close(force: Bool) {
        // above
        let local = flush([1, 2])!
        stop() // beside
    }
}
""",
        "Store:class Store.size:constant Store.close:method",
        "Alamofire",
        ("let local", "stop"),
        [("[1, 2]", "[\n1,\n(2),\n]"), ("stop()", "stop();")],
        ("])!", "])", "Store.close"),
    ),
    Sample(
        "a.lua",
        """local json = require "cjson.safe"
local M = { open = function() end }
function M:close(force)
  -- above
  local inner = pcall(require, 'lpeg')
  stop("a", { 1, 2 }) --[[ beside ]]
end
""",
        "json:constant M:constant M.open:function M.close:method",
        "cjson.safe lpeg?",
        ("local inner", "stop"),
        [('require "cjson.safe"', "require('cjson.safe')"), ("{ 1, 2 }", "{\n1;\n2,\n}")],
        ("{ 1, 2 }", "{ 2, 1 }", "M.close"),
    ),
    Sample(
        "a.sh",
        """source lib/common.sh
readonly LIMIT="a b"
close() {
  local inner=1
  # above
  if [ -n "$1" ]; then
    stop "$inner" now # beside
  fi
}
""",
        "LIMIT:constant close:function",
        "lib/common.sh",
        ("if [", "stop"),
        [('"a b"', "'a b'"), ("]; then", "]\n  then"), ('" now', '" \\\n now'), ("close()", "function close")],
        ('"$inner"', "$inner", "close"),
    ),
    Sample(
        "a.jsonc",
        """{
  // above
  "server": {"port": 80, "hosts": [{"name": "é"}]},
  "debug": false // beside
}
""",
        "server:key server.port:key server.hosts:key server.hosts.name:key debug:key",
        "",
        ('"server"', '"debug"'),
        [(": 80, ", ":80,\n"), ("é", "\\u00e9")],
        ("80", '"80"', "server.port"),
    ),
    Sample(
        "a.yaml",
        """server:
  # above
  port: 80
  hosts:
    - name: a b # beside
  script: |
    run
"debug": no
""",
        "server:key server.port:key server.hosts:key server.hosts.name:key server.script:key debug:key",
        "",
        ("port", "- name"),
        [("\n    - name: a b", " [{'name': \"a b\"}]"), ("    run", "      run"), ('"debug"', "debug")],
        (": no", ': "no"', "debug"),
    ),
    Sample(
        "a.toml",
        """title = 'a'

# above
[server.http]
port = 8_000 # beside
"tls".on = true

[[hosts]]
name = ["a", "b"]
""",
        "title:key server.http:key server.http.port:key server.http.tls.on:key hosts:key hosts.name:key",
        "",
        ("[server.http]", "port"),
        [("'a'", '"a"'), ("8_000", "8000"), ('"b"]', '\n"b",\n]'), ('"tls"', "tls")],
        ('"a", "b"', '"b", "a"', "hosts.name"),
    ),
    Sample(
        "a.scala",
        """import org.joda.time.{DateTime, Period => P}, cats._
object Store {
  val limit = 3
  def close(force: Boolean): Int = {
    // above
    val local = flush(1, 2)
    stop(s"a $local") // beside
  }
}
""",
        "Store:class Store.limit:constant Store.close:method",
        "org.joda.time cats._",
        ("val local", "stop"),
        [("flush(1, 2)", "flush(\n1,\n(2)\n);")],
        ('"a $', '"a  $', "Store.close"),
    ),
    Sample(
        "a.ex",
        """defmodule Shop.Store do
  alias Ecto.{Repo, Query}
  @limit 3
  def close(force) when force do
    # above
    local = Jason.encode(1, 2)
    stop local # beside
  end
end
""",
        "Shop.Store:class Shop.Store.limit:constant Shop.Store.close:method",
        "Ecto Jason",
        ("local", "stop"),
        [("stop local", "stop(local)"), ("  def close", '  @doc "Closes."\n  def close')],
        ("when force", "when not force", "Shop.Store.close"),
    ),
    Sample(
        "a.tf",
        """# above
module "network" {
  source = "terraform-aws-modules/vpc/aws"
  tags = { team = "a", zones = [1, 2] } # beside
}
""",
        "module.network:class module.network.source:key module.network.tags:key module.network.tags.team:key "
        "module.network.tags.zones:key",
        "terraform-aws-modules/vpc/aws",
        ("module", "tags"),
        [('{ team = "a", zones = [1, 2] }', '{\n team  = "a"\n zones = [1, (2),]\n}')],
        ("[1, 2]", "[1]", "module.network.tags.zones"),
    ),
]
