// Takes the place of `js/club/tonight.js`: a club's night needs a server.

const nothing = () => {};

export { nothing as followPlace, nothing as followTonight, nothing as goToPlace, nothing as rememberPlace };
