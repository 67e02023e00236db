local sum = 0
for i = 1, 5000 do
    for j = 1, 5000 do
        sum = sum + i * j // 7
        if sum > 1000000000 then sum = sum - 1000000000 end
    end
end
print(sum)
