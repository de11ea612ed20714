def A;
