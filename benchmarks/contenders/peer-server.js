// boardgame.io with a game of hidden hands, set up in its favour: next to no rules, no undo,
// no turns, no credentials, and only the end of the story in its state.
// Arguments: a port and, for the FlatFile store, a folder.

import { createRequire } from "node:module";

const require = createRequire(import.meta.url); // its entry points are folders, which import refuses
const { ActivePlayers } = require("boardgame.io/core");
const { FlatFile, Server } = require("boardgame.io/server");

const STORY_KEPT = 12;
const [port, dir] = process.argv.slice(2);
const newDeck = (random) => random.Shuffle([...Array(52).keys()]);

const game = {
  name: "stack",
  disableUndo: true,
  turn: { activePlayers: ActivePlayers.ALL },
  setup({ random }) {
    const deck = newDeck(random);
    const sheet = (seat) => ({
      name: `Player ${seat}`,
      stats: Array(5).fill(null),
      hand: deck.pop(),
    });
    return { deck, sheets: [1, 2, 3, 4].map(sheet), story: [] };
  },
  moves: {
    play: {
      client: false,
      move({ G, random }, sheet, stat, text) {
        if (G.deck.length === 0) G.deck = newDeck(random);
        G.sheets[sheet].stats[stat] = G.sheets[sheet].hand;
        G.sheets[sheet].hand = G.deck.pop();
        if (G.story.push(text) > STORY_KEPT) G.story.shift();
      },
    },
  },
  // Seat 0 is the GM, and each other seat holds one sheet.
  playerView: ({ G, playerID }) => ({
    deck: G.deck.length,
    story: G.story,
    sheets: G.sheets.map((sheet, n) =>
      n + 1 === Number(playerID) ? sheet : { ...sheet, hand: null },
    ),
  }),
};

// node-persist is held at 3.1.0, since 3.1.3 queues writes and keeps a move waiting up to a second.
const db = dir ? new FlatFile({ dir }) : undefined;
// `port` goes to net.Server.listen unchanged, so an object there keeps it on loopback.
Server({ games: [game], db, origins: [] }).run({ port: { host: "127.0.0.1", port: Number(port) } });
