//! Words that games often use, in several languages. They only put guesses in order: the evidence decides.
//!
//! Each entry is the start of a word. One that ends in a full stop is a whole word, and `_` stands for a space.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Miss,
    Hit,
    Sunk,
    Won,
    Lost,
    Error,
    Name,
    Pause,
    Confirm,
    Again,
    Amount,
    Placing,
    Ship,
    Direction,
    /// These words are about a shot, and never about a ship.
    Shooting,
    Coordinates,
    Row,
    Column,
    Letter,
    /// The other end of a ship.
    LastCell,
    Random,
    Computer,
    Play,
    TwoPlayers,
    /// Something beside the game, such as its rules or its settings.
    Aside,
    Quit,
}

impl Topic {
    fn entries(self) -> &'static str {
        match self {
            Self::Miss => {
                "miss. missed misses splash nothing_but raté manqué à_l'eau agua. água fallad fallas fallo errou errado daneben verfehl wasser mancat acqua pudło мимо промах trượt meleset"
            }
            Self::Hit => {
                "hit. hits. damaged struck boom touché tocado impacto golpead acert treff getroffen colpit trafi raak попа ранен ранил подбит"
            }
            Self::Sunk => {
                "sunk sank destroyed coulé hundi afund versenk affond zatop потоп убит убил уничтож"
            }
            Self::Won => {
                "win. wins. won. winner victor congrat gagn bravo ganas ganad ganó ganhou venceu vitória parab felicid gewonnen vinto wygra zwyci побед выигр"
            }
            Self::Lost => {
                "lose lost loose defeat game_over perd derrota verloren przegra проигр пораж"
            }
            Self::Error => {
                "invalid not_valid isn't aren't try_again not_a_valid a_valid incorrect error illegal wrong out_of_bound out_of_range outside off_the not_allowed must_ cannot can't overlap too_close already unrecogni unknown inválid no_válid incorrect erro. erreur ungültig falsch fehler errat non_valid błęd niepopraw ошиб невер некоррект неправил"
            }
            Self::Name => {
                "name username nickname captain? nom. prénom pseudo nombre. nome. apelido imię имя зовут"
            }
            Self::Pause => {
                "press_enter hit_enter any_key press_return enter_to_ press_the_enter <enter> [enter] pressione aperte presion pulsa pulse appuyez drücke premi_ naciśnij нажмите"
            }
            Self::Confirm => "confirm are_you_sure certeza seguro sicher уверен",
            Self::Ship => "ship boat barco navio bateau navire schiff nave statek корабл",
            Self::Again => {
                "play_again another_game another_round new_game replay restart rematch rejouer de_nuevo otra_vez novamente nochmal erneut ancora ponownie заново снова ещё_раз еще_раз"
            }
            Self::Amount => {
                "amount how_many how_big how_large size number_of dimension taille combien tamaño cuánt tamanho quant größe wie_viele rozmiar размер сколько"
            }
            Self::Placing => {
                "place placing placement position_your position_of deploy lay_out squares_for cells) spaces) starting drag coloc posicion plac platzier setze posizion ustaw rozmie расстав размест постав"
            }
            Self::Direction => {
                "horiz vertic vertik orient direction direcci direção richtung waagerecht orizzont poziom горизонт направлен"
            }
            Self::Shooting => {
                "shot shoot fire attack guess target strike bomb aim. torpedo missile tir. tirer tiro dispar ataq atac schuss schieß angriff spar strza выстрел стрел"
            }
            Self::Coordinates => {
                "coord koord position location square move. cell. case. casilla ход. коорд"
            }
            Self::Row => "row. rows. line. y. ligne fila linha zeile reihe riga wiersz строк ряд",
            Self::Column => "col. column x. colonn colum colun spalte kolumn столб колонк",
            Self::Letter => "letter lettre letra buchstabe liter букв",
            Self::LastCell => "end. ending last second final stern fin.",
            Self::Random => {
                "random auto shuffle scatter aléat aleat zufäll zufall casual losow случай авто"
            }
            Self::Computer => {
                "computer cpu. bot. ai. single one_player 1_player solo ordinateur computador máquina komputer компьютер"
            }
            Self::Play => {
                "play. start begin ready go. continue confirm submit ok. done next deploy battle fight enter. accept easy beginner classic jouer commenc jugar jogar inici empez comenz começ spiel gioca inizia graj rozpocz zacz начать играть старт"
            }
            Self::TwoPlayers => {
                "two_player 2_player multi friend player_vs_player pvp human_vs_human bot_vs_bot online dos_jugador deux_joueur"
            }
            Self::Aside => {
                "rule instruction help how_to about credit score leader setting option sound music mute theme cheat debug manual reveal show solution rotate reset clear back. load save sauvegard charger guardar salvar speicher règle regla regra regel instru ayuda ajuda aide hilfe правил"
            }
            Self::Quit => {
                "quit exit leave surrender give_up salir sair beenden esci wyjd выход выйти"
            }
        }
    }

    pub fn is_in(self, text: &str) -> bool {
        let text = text.to_lowercase();
        self.entries().split(' ').any(|entry| {
            let (start, is_whole) = entry.strip_suffix('.').map_or((entry, false), |it| (it, true));
            let start = start.replace('_', " ");
            text.match_indices(&start).any(|(at, found)| {
                let runs_on = is_whole && text[at + found.len()..].starts_with(char::is_alphabetic);
                !(text[..at].ends_with(char::is_alphabetic) || runs_on)
            })
        })
    }

    /// Returns what a button or a menu's entry seems to be for.
    pub fn of_choice(label: &str) -> Option<Self> {
        let topics = [
            Self::Quit,
            Self::TwoPlayers,
            Self::Random,
            Self::Aside,
            Self::Computer,
            Self::Again,
            Self::Play,
            Self::Shooting,
        ];
        topics.into_iter().find(|topic| topic.is_in(label))
    }

    /// Returns the result of a shot that this line seems to tell.
    pub fn result_in(line: &str) -> Option<Self> {
        [Self::Miss, Self::Sunk, Self::Hit].into_iter().find(|topic| topic.is_in(line))
    }
}

/// Says how likely a menu's entry is to lead into a game against the computer.
pub fn appeal(label: &str) -> i32 {
    match Topic::of_choice(label) {
        Some(Topic::Random) => 4,
        Some(Topic::Computer) => 3,
        Some(Topic::Play | Topic::Shooting) => 2,
        Some(Topic::Again) => 1,
        Some(Topic::TwoPlayers) => -1,
        Some(Topic::Aside) => -2,
        Some(Topic::Quit) => NEVER,
        _ => 0,
    }
}

/// An entry with this appeal is not tried.
pub const NEVER: i32 = -9;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_matches_the_start_of_a_word_or_a_whole_word() {
        assert!(Topic::Hit.is_in("A direct HIT!") && Topic::Hit.is_in("Корабль ранен"));
        assert!(!Topic::Hit.is_in("white") && !Topic::Miss.is_in("Fire a missile"));
        assert!(appeal("Place at random") > appeal("Start") && appeal("Rules") > appeal("Quit"));
    }
}
