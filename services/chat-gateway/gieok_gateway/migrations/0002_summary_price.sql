-- The price of the chosen summary model, as its user accepted it. Null if the row chooses none.
ALTER TABLE settings ADD summary_price bigint;

UPDATE settings SET summary_price = coalesce(amount, 0)
FROM summary_models LEFT JOIN known_prices ON reason = price_reason
WHERE chosen ->> 'summary_model' = id;
