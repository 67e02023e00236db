const [query, rank, count] = ["query", "rank", "count"].map(id => document.getElementById(id));
const cards = [...document.querySelectorAll("article")].map(card => [card, card.textContent.toLowerCase()]);

function filter() {
    const words = query.value.toLowerCase().split(/\s+/);
    for (const [card, text] of cards) {
        card.hidden = card.dataset.rank < rank.value || !words.every(word => text.includes(word));
    }
    count.value = `${cards.filter(([card]) => !card.hidden).length} of ${cards.length}`;
}

query.oninput = rank.oninput = filter;
