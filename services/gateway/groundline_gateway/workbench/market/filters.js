// The market filters in the address, as the API takes them.

const number = (text) => (text ? Number(text) : undefined);

export const filtersOf = ({ category, city, zip, website, min_rating, min_reviews }) => ({
  category,
  city,
  zip,
  website,
  min_rating: number(min_rating),
  min_reviews: number(min_reviews),
});
