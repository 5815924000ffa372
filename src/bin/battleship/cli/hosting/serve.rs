//! `battleship serve`

use std::net::{Ipv4Addr, Ipv6Addr, TcpListener};
use std::num::{NonZeroU32, NonZeroUsize};

use super::data_folder::DataFolder;
use crate::cli::options::{Thinking, at_least_one};
use crate::cli::printing::console::Console;
use crate::cli::printing::exit::{Exit, Failure, Outcome};
use crate::server::{PublicUrl, Running, Server, Settings, Stopped};

/// Serve the game and the puzzles to browsers, and to `join`
#[derive(clap::Args)]
#[command(after_help = "Examples:
  battleship serve
  battleship serve --host 0.0.0.0 --port 8000 --data games")]
pub(crate) struct Args {
    /// The address to listen on; 0.0.0.0 lets other computers in
    #[arg(long, default_value = "127.0.0.1", value_name = "ADDRESS")]
    host: String,
    /// The port to listen on; 0 picks a free one
    #[arg(long, default_value_t = 8080, value_name = "N")]
    port: u16,
    #[command(flatten)]
    data: DataFolder,
    /// The URL that players use, if it has a name: behind a proxy, or on your own network
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// The most games that may be open at once
    #[arg(long, value_parser = at_least_one::<NonZeroUsize>, default_value = "1000", value_name = "N")]
    max_games: NonZeroUsize,
    /// The requests a second that each seat may make, and each address besides
    #[arg(long, value_parser = at_least_one::<NonZeroU32>, default_value = "50", value_name = "N")]
    rate: NonZeroU32,
    /// How long a player may be gone before their opponent may claim the win. One who is there but
    /// idle gets two and a half times as long.
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..=240), default_value = "120", value_name = "SECONDS")]
    patience: u64,
    #[command(flatten)]
    thinking: Thinking,
}

pub(crate) fn run(args: Args, console: &mut dyn Console) -> Outcome {
    let data = args.data.path()?;
    let place = format!(
        "{} port {} (choose with --host and --port)",
        args.host, args.port
    );
    let cannot_listen = |error| Failure::cannot("listen on", &place, error);
    let listener = TcpListener::bind((args.host.trim_matches(['[', ']']), args.port))
        .map_err(cannot_listen)?;
    let mut address = listener.local_addr().map_err(cannot_listen)?;
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    let for_others = args
        .public_url
        .as_ref()
        .map(|it| format!("; others use {}/", it.origin));
    let settings = Settings {
        host: args.host,
        public_url: args.public_url,
        data: data.clone(),
        max_games: args.max_games.get(),
        rate: args.rate,
        patience: std::time::Duration::from_secs(args.patience),
        effort: args.thinking.effort.unwrap_or_default(),
    };
    let server = Server::open(settings)
        .map_err(|error| Failure::cannot("keep games in", data.display(), error))?;
    let running = Running::start(server, listener).map_err(cannot_listen)?;
    console.out(&format!("http://{address}/\n"))?;
    console.flush()?;
    console.err(&format!(
        "Open that in a browser{}. Games are kept in {}. Ctrl-C stops the server.\n",
        for_others.unwrap_or_default(),
        data.display()
    ));
    match running.serve() {
        Stopped::Cleanly => Ok(Exit::Done),
        Stopped::WithoutCheckpoint => Ok(Exit::BadInput),
    }
}
