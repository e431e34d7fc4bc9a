-- name: repeated_id
SELECT * FROM loans QUALIFY count(*) OVER (PARTITION BY id) > 1;

-- name: unknown_member
SELECT * FROM loans WHERE member IS NULL OR member NOT IN (SELECT id FROM members);

-- name: too_long
SELECT * FROM loans WHERE days > 28;

-- name: not_a_date
SELECT * FROM loans WHERE TRY_CAST(lent_on AS DATE) IS NULL;
