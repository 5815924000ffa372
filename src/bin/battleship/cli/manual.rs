//! `battleship completions` and `battleship man`, both made from the definitions of the commands.

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Exit, Failure, Outcome};

/// Print the script that teaches a shell to complete commands and flags
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  battleship completions bash > ~/.local/share/bash-completion/completions/battleship"
)]
pub(super) struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(super) fn completions(
    args: Completions,
    mut program: Command,
    console: &mut dyn Console,
) -> Outcome {
    let mut script = Vec::new();
    let name = env!("CARGO_PKG_NAME");
    clap_complete::generate(args.shell, &mut program, name, &mut script);
    console.out(&String::from_utf8_lossy(&script))?;
    Ok(Exit::Done)
}

/// One page, with a section for each command.
pub(super) fn manual(program: Command, console: &mut dyn Console) -> Outcome {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let head: [Section; 3] = [
        Man::render_title,
        Man::render_name_section,
        Man::render_synopsis_section,
    ];
    let mut page = render(&program, &head)?;
    page += &examples(&program);
    for command in program.get_subcommands() {
        let sections: [Section; 3] = [
            Man::render_description_section,
            Man::render_synopsis_section,
            Man::render_options_section,
        ];
        let text = render(command, &sections)?
            .replace(".SH DESCRIPTION\n", "")
            .replace(".SH ", ".SS ");
        page += &format!(
            ".SH \"{}\"\n{text}{}",
            command.get_name().to_uppercase(),
            examples(command)
        );
    }
    console.out(&page)?;
    Ok(Exit::Done)
}

type Section = fn(&Man, &mut dyn std::io::Write) -> std::io::Result<()>;

fn render(command: &Command, sections: &[Section]) -> Outcome<String> {
    let man = Man::new(command.clone());
    let mut text = Vec::new();
    for section in sections {
        section(&man, &mut text).map_err(Failure::Output)?;
    }
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// Unfilled, so that each example keeps its own line.
fn examples(command: &Command) -> String {
    let text = command
        .get_after_help()
        .map(ToString::to_string)
        .unwrap_or_default();
    format!(
        ".PP\n.nf\n{}\n.fi\n",
        text.replace('\\', "\\e")
            .replace('-', "\\-")
            .replace('\'', "\\(aq")
    )
}
