/* global People, Zoo, ZooRound, ZooShell, ZooStart */
/* global Zoo2048, ZooCalcudoku, ZooCampsites, ZooLasergrids, ZooMinesweeper, ZooNumbergrids, ZooSudoku, ZooWordle, ZooWordSearch */

(async () => {
  /** @type {Record<string, () => ZooGame>} */
  const GAMES = {
    sudoku: ZooSudoku,
    calcudoku: ZooCalcudoku,
    campsites: ZooCampsites,
    numbergrids: ZooNumbergrids,
    lasergrids: ZooLasergrids,
    "word-search": ZooWordSearch,
    wordle: ZooWordle,
    2048: Zoo2048,
    minesweeper: ZooMinesweeper,
  };
  await ZooShell.open();
  const game = GAMES[Zoo.game]();
  ZooStart(game, ZooShell.show(game, ZooRound.prepare(game)));
  Zoo.publish();
  People.begin(`${game.rules} ${game.note}`, { seed: `${Zoo.seed}` });
})();
