//! The search tree, for Graphviz.

use std::io::{self, Write};

use super::palette::SOLVED;
use super::tree::{Fate, Mark, Tree};
use crate::notation::picture::scene::LABEL;

pub(super) fn write(output: &mut impl Write, tree: &Tree, size: u64, title: &str) -> io::Result<()> {
    let heading = format!("{}\\n{}", quoted(title), tree.totals());
    writeln!(
        output,
        r##"digraph search {{
  graph [label="{heading}", labelloc=t, fontname=Helvetica, bgcolor=white, ordering=out, nodesep=0.1, ranksep=0.35];
  node [fontname=Helvetica, fontsize=13, fixedsize=true, width=0.5, height=0.5];
  edge [arrowhead=none, color="#{LABEL:06x}"];"##
    )?;
    for (index, node) in tree.nodes.iter().enumerate() {
        writeln!(output, r#"  n{index} [label="{}", {}];"#, node.name(size), attributes(node.fate))?;
        if index > 0 {
            let bold = if node.leads_to_solution {
                format!(r##" [color="#{SOLVED:06x}", penwidth=3]"##)
            } else {
                String::new()
            };
            writeln!(output, "  n{} -> n{index}{bold};", node.parent)?;
        }
    }
    writeln!(
        output,
        "  subgraph cluster_legend {{\n    label=\"\"; color=gray;\n    node [label=\"\", width=0.25, height=0.25];"
    )?;
    for (index, fate) in tree.fates().enumerate() {
        let meaning = fate.mark().meaning;
        writeln!(output, "    key{index} [{}];", attributes(fate))?;
        writeln!(output, r#"    meaning{index} [label="{meaning}", shape=plain, fixedsize=false];"#)?;
        writeln!(output, "    key{index} -> meaning{index} [style=invis];")?;
    }
    writeln!(output, "  }}\n}}")
}

fn attributes(fate: Fate) -> String {
    let Mark { is_round, is_double, is_dashed, line, fill, .. } = fate.mark();
    let (shape, rings) = (if is_round { "circle" } else { "box" }, if is_double { ", peripheries=2" } else { "" });
    let dashed = if is_dashed { ",dashed" } else { "" };
    format!(r##"shape={shape}{rings}, style="filled{dashed}", color="#{line:06x}", fillcolor="#{fill:06x}""##)
}

fn quoted(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"")
}
