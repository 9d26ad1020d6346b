"""Make a copy of the reference that records what it does. Every statement stays on its line."""

from __future__ import annotations

import hashlib
import re
from collections import Counter
from functools import lru_cache, partial

from pyport.parity.octave import arguments, control
from pyport.parity.octave.assignments import assignment
from pyport.parity.octave.commands import command
from pyport.parity.octave.decoding import CALL_ENDS
from pyport.parity.octave.expressions import Expressions, continuations, declare_inner_sites, rebuilt
from pyport.parity.octave.strings import string_class
from pyport.parity.octave.writer import Copy, Purpose, Writer, dropped
from pyport.parity.source.matlab.octave_syntax import CLEANUP
from pyport.parity.source.matlab.program import (
    File,
    Program,
    function_name,
    is_accessor,
    is_method,
    outputs_of,
    parameters_of,
)
from pyport.parity.source.matlab.syntax import Node, child_of_type, operands_of, text_of
from pyport.parity.source.model import SCRIPT, Site

_UNCHANGED = ("comment", "line_continuation", "attributes", "function_signature")
_SHORT_NAME = r"(?a)[A-Za-z]\w{0,44}"
_CONTROL = {
    "if_statement": control.if_statement,
    "switch_statement": control.switch_statement,
    "for_statement": control.loop,
    "while_statement": control.loop,
}


@lru_cache(maxsize=64)
def instrument(program: Program, purpose: Purpose) -> Copy:
    fingerprint = repr((program.texts, sorted(program.facts), purpose))
    copy = Copy("_pp" + hashlib.sha256(fingerprint.encode()).hexdigest()[:10])
    copy.keeps_state = any(re.search(r"^\s*(persistent|global)\b", file.text, re.MULTILINE) for file in program.files)
    main = program.main
    copy.sites.append(Site(0, "other", main.path, 1, "", SCRIPT, "" if main.is_script else main.name))
    copies = {file: _copy_name(file.name, number, copy) for number, file in enumerate(program.files)}
    copy.entry = copies[main]
    waiting = set(purpose.inputs)
    for file in program.files:
        writer = Writer(program, file, copy, purpose, *_functions_seen_from(file, program, copies, copy), waiting)
        text = rebuilt(file.root, partial(_statement, writer))
        copy.files[copies[file]] = writer.declarations() + "\n" * file.root.start_point[0] + text
    if writer.meets_strings:
        copy.files[writer.string_class] = string_class(writer.string_class, program, copy.files.values())
    return copy


def _functions_seen_from(
    file: File, program: Program, copies: dict[File, str], copy: Copy
) -> tuple[dict[str, str], dict[str, str]]:
    """The name in the copy, and the scope, of each function that a file can call.

    Where several have the same name, the scope of a local one is `file>name`, and of a private one `folder/name`.
    """
    uses = Counter(name for each in program.files for name in (each.name, *_local_functions(each)))
    renamed = {name: name for name in program.known_as("own")}
    scopes = dict(renamed)
    # Of two files with one name, the later in this order wins.
    order = list(reversed(program.files))
    for other in sorted(order, key=lambda each: (each.path.parent.name == "private", each is file)):
        is_imported = other.name.rpartition(".")[0] in file.imports
        is_ambiguous = other.path.parent.name == "private" and uses[other.name] > 1 and other is not program.main
        for name in [other.name, *[other.path.stem] * is_imported] if file.can_call(other) else []:
            renamed[name] = copies[other]
            scopes[name] = f"{other.path.parents[1].name}/{other.name}" if is_ambiguous else other.name
    for name in _local_functions(file):
        # A subfunction keeps its name, which no other file sees; a script's functions become files.
        is_moved = file.is_script and name in file.functions
        renamed[name] = _copy_name(f"{name}_", program.files.index(file), copy) if is_moved else name
        scopes[name] = name if uses[name] == 1 else f"{file.name}>{name}"
    return renamed, scopes


def _local_functions(file: File) -> list[str]:
    """The functions that only this file can call, nested ones too."""
    nested = [
        function_name(child)
        for function in file.functions.values()
        for child in function.children
        if child.type == "function_definition"
    ]
    return list(file.functions)[0 if file.is_script or file.is_class else 1 :] + nested


def _copy_name(name: str, number: int, copy: Copy) -> str:
    """A valid MATLAB name, whatever the file is called. A package's dot becomes two underscores."""
    name = name.replace(".", "__")
    return f"{name if re.fullmatch(_SHORT_NAME, name) else 'reference'}_{number}{copy.suffix}"


def _statement(writer: Writer, node: Node) -> str:
    if node.type == "comment" and (headings := re.findall(r"^\s*%%(?!%) *(\S.*)", text_of(node), re.MULTILINE)):
        writer.scope.stage = headings[-1].strip()
    if not node.is_named or node.type in _UNCHANGED:
        return text_of(node)
    if node.type in ("global_operator", "persistent_operator"):
        word, *names = (text_of(child) for child in node.children if child.type != "line_continuation")
        return writer.tally(writer.site("other", node, word, strings=tuple(names))) + text_of(node)
    # Outside a loop, break ended the script in the MATLAB that such code was written for.
    if node.type == "continue_statement" or (node.type == "break_statement" and writer.loops):
        return writer.tally(writer.site("other", node, text_of(node))) + text_of(node)
    if node.type in ("return_statement", "break_statement"):
        return writer.tally(writer.site("return", node)) + writer.tally_passes(writer.loops) + _leave(writer) + "return"
    if node.type in ("block", "methods"):
        return rebuilt(node, partial(_statement, writer))
    if node.type == "try_statement":
        return _try(writer, node)
    if node.type == "class_definition":
        return rebuilt(node, partial(_class_part, writer))
    if node.type in _CONTROL:
        return _CONTROL[node.type](writer, node, partial(_statement, writer))
    if node.type == "function_definition":
        return _function(writer, node)
    declare_inner_sites(writer, node)
    return assignment(writer, node) if node.type == "assignment" else command(writer, node)


def _try(writer: Writer, node: Node) -> str:
    clause = child_of_type(node, "catch_clause")
    protects = clause is not None and any(text_of(child) == CLEANUP for child in clause.children[1:2])
    words = {"try": "unwind_protect", "catch": "unwind_protect_cleanup", CLEANUP: ""} if protects else {}

    def render(child: Node) -> str:
        if child.type in ("try", "catch", "identifier"):
            return words.get(text_of(child), text_of(child))
        return rebuilt(child, render) if child == clause else _statement(writer, child)

    return rebuilt(node, render)


def _class_part(writer: Writer, node: Node) -> str:
    if node.type == "methods":
        return _statement(writer, node)
    if node.type == "identifier":
        return writer.renamed[writer.file.name]
    if node.type in ("properties", "property"):
        # Octave cannot read a property's size, class or validators.
        keeps = ("default_value",) if node.type == "property" and not writer.purpose.is_portable else None
        return rebuilt(node, lambda child: _property_part(writer, child, keeps))
    is_code = node.type in ("superclasses", "default_value")
    return Expressions(writer, writer.scope.names, 0).render(node) if is_code else text_of(node)


def _property_part(writer: Writer, node: Node, keeps: tuple[str, ...] | None) -> str:
    if node.prev_sibling is None:
        return text_of(node)
    return _class_part(writer, node) if keeps is None or node.type in keeps else ""


def _names_of(writer: Writer, function: Node) -> tuple[str, str]:
    """A function's scope, and its name in the copy. The first of a file is called by the file's name."""
    file, name = writer.file, function_name(function)
    is_first = not file.is_script and not file.is_class and function == next(iter(file.functions.values()))
    if is_first or (is_method(function) and name == file.path.stem):
        name = file.name
    elif is_method(function):
        return f"{file.name}.{name}", name
    return writer.scopes.get(name, name), writer.renamed.get(name, name)


def _function(writer: Writer, node: Node) -> str:
    outer, is_nested = writer.scope, writer.scope.site != 0
    name, copy_name = _names_of(writer, node)
    writer.scope = writer.new_scope(name, node, set(outer.names.variables) if is_nested else set())
    # Recording an object calls its property's get method, which therefore must record nothing.
    text = Expressions(writer, writer.scope.names, 0).render(node) if is_accessor(node) else _traced(writer, node)
    writer.scope = outer
    if is_nested or not writer.file.is_script:
        return text
    # Octave 7 cannot call a function that stands at the end of a script.
    writer.copy.files[copy_name] = "\n" * node.start_point[0] + text + "\n"
    return "\n" * text.count("\n")


def _traced(writer: Writer, node: Node) -> str:
    name, copy_name = _names_of(writer, node)
    site = writer.site("function", node, name, parameters=parameters_of(node), returns=outputs_of(node))
    writer.scope.site = site.id
    is_for_octave, block = not writer.purpose.is_portable, child_of_type(node, "block")
    entry = arguments.gathering(node) * is_for_octave + _entry_record(writer, site) + arguments.settling(writer, node)
    body = entry + (_body(writer, block) if block else _leave(writer))
    body = writer.declarations() + body
    header_end = [each for each in operands_of(node) if each.type not in ("block", "function_definition")][-1]

    def render(child: Node) -> str:
        text = text_of(child)
        if child.type == "function_definition":
            return _function(writer, child)
        if child == node.child_by_field_name("name"):
            text = copy_name
        elif child.type == "arguments_statement" and is_for_octave:
            text = dropped(child)
        elif child.type == "function_arguments" and is_for_octave and arguments.has_options(node):
            text = f"(varargin{continuations(child)})"
        return body if child == block else f"{text}, {body}" if block is None and child == header_end else text

    return rebuilt(node, render)


def _body(writer: Writer, block: Node) -> str:
    last = next(reversed(operands_of(block)), None)
    text = rebuilt(block, lambda each: _statement(writer, each) + (f"; {_leave(writer)}" if each == last else ""))
    return text if last else _leave(writer) + text


def _leave(writer: Writer) -> str:
    call = f"pp__call{writer.scope.site}"
    if not writer.scope.site:
        return ""
    is_inline = writer.purpose.every_step and writer.writes_inline
    record = writer.short_record(f"{CALL_ENDS}, {call}") if is_inline else f"pyport_step({CALL_ENDS}, {call}); "
    return writer.recorded(f"if {call}, {record}end; ")


def _entry_record(writer: Writer, site: Site) -> str:
    """Record as many arguments as the caller gave."""
    values = ["[]" if name == "~" else name for name in site.parameters]
    call = f"pp__call{site.id}"
    outputs = f"[{call}, pp__left{site.id}]" if writer.is_thinned(site) else call
    records = [f"{outputs} = pyport_enter({', '.join([str(site.id), *values[:k]])}); " for k in range(len(values) + 1)]
    branches = "".join(f"if nargin >= {count}, {records[count]}else" for count in range(len(values), 0, -1))
    record = f"{branches}, {records[0]}end; " if branches else records[0]
    return writer.recorded(f"{call} = 0; ") + writer.when_due(site, record)
