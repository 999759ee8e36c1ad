/* A game with one fixed ship. */
#include <stdio.h>

int main(void) {
    char row;
    int col;
    while (scanf(" %c%d", &row, &col) == 2) {
        puts(row == 'B' && col >= 2 && col <= 4 ? "Hit" : "Miss");
    }
}
