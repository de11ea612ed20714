// Loops and conditions are given what they cannot take.
foreach n = "abc" in def A # n;
foreach n = -1...1 in def B # n;
if "yes" then def C;
